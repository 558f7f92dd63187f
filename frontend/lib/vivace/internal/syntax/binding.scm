;; Binding and iteration (R7RS 4.2.2 and 4.2.4).

(define-syntax let
  (syntax-rules ()
    ((_ ((variable init) ...) body1 body2 ...)
     ((lambda (variable ...) body1 body2 ...) init ...))
    ((_ name ((variable init) ...) body1 body2 ...)
     (enter-loop name (lambda (variable ...) body1 body2 ...) (init ...) ()))))

;; The inits go to temporaries outside the scope of `name`, so that the first call can be inside
;; it. Every call of a loop is then a tail call of its `letrec`, and becomes a jump.
(define-syntax enter-loop
  (syntax-rules ()
    ((_ name procedure () ((temporary init) ...))
     ((lambda (temporary ...) (letrec ((name procedure)) (name temporary ...))) init ...))
    ((_ name procedure (init more ...) (binding ...))
     (enter-loop name procedure (more ...) (binding ... (temporary init))))))

(define-syntax let*
  (syntax-rules ()
    ((_ () body1 body2 ...)
     (let () body1 body2 ...))
    ((_ ((variable init) binding ...) body1 body2 ...)
     (let ((variable init)) (let* (binding ...) body1 body2 ...)))))

(define-syntax do
  (syntax-rules ()
    ((_ ((variable init step ...) ...) (test result ...) command ...)
     (do-loop () ((variable init step ...) ...) (test result ...) command ...))))

;; Declarations before the commands cover the whole loop.
(define-syntax do-loop
  (syntax-rules (declare)
    ((_ (declaration ...) bindings exit (declare clause ...) command ...)
     (do-loop (declaration ... (declare clause ...)) bindings exit command ...))
    ((_ (declaration ...) ((variable init step ...) ...) (test result ...) command ...)
     (let loop ((variable init) ...)
       declaration ...
       (if test
           (begin result ...)
           (begin command ... (loop (next-value variable step ...) ...)))))))

(define-syntax next-value
  (syntax-rules ()
    ((_ variable) variable)
    ((_ variable step) step)
    ((_ variable step ...) (syntax-error "malformed `do`: more than one step for" variable))))
