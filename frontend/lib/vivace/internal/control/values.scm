;; Argument lists and multiple values.
;;
;; Zero or several values travel as one object that wraps their list. Where the producer and the
;; consumer meet after inlining, neither the object nor the list is built.

(define values
  (case-lambda
    ((single) single)
    (several (%make-values several))))

(define-syntax values->list
  (syntax-rules ()
    ((_ expression)
     (let ((result expression))
       (if (%values? result) (%values-list result) (cons result '()))))))

;; Longer than any list that fits in memory beside its copy, so only a cycle gets there.
(define most-arguments 500000000)

(define (argument-count arguments)
  (let loop ((rest arguments) (count 0))
    (cond ((null? rest) count)
          ((and (pair? rest) (%fx< count most-arguments)) (loop (cdr rest) (%fx+ count 1)))
          (else (wrong-argument 'apply "a list" arguments)))))

(define (apply-to-copy procedure arguments)
  (let ((count (argument-count arguments)))
    (%apply procedure
            count
            (let copy ((rest arguments))
              (if (pair? rest) (cons (car rest) (copy (cdr rest))) '())))))

;; Makes a plain call if the list ends within as many elements as there are names.
(define-syntax spread
  (syntax-rules ()
    ((_ (procedure taken ...) rest () otherwise)
     (if (null? rest) (procedure taken ...) otherwise))
    ((_ (procedure taken ...) rest (name more ...) otherwise)
     (cond ((pair? rest)
            (let ((name (car rest)) (next (cdr rest)))
              (spread (procedure taken ... name) next (more ...) otherwise)))
           (else (spread (procedure taken ...) rest () otherwise))))))

(define (apply-to-list procedure arguments)
  (define (otherwise) (apply-to-copy procedure arguments))
  (spread (procedure) arguments (a b c d) (otherwise)))

(define (apply procedure first . others)
  (apply-to-list procedure
                 (let splice ((first first) (others others))
                   (if (pair? others) (cons first (splice (car others) (cdr others))) first))))

(define-open-coded apply
  (syntax-rules ()
    ((_ procedure leading ... last) (apply-to-list procedure (prepend leading ... last)))))

(define-syntax prepend
  (syntax-rules ()
    ((_ last) last)
    ((_ first more ...) (cons first (prepend more ...)))))

(define (call-with-values producer consumer)
  (let ((result (producer)))
    (if (%values? result)
        (apply-to-list consumer (%values-list result))
        (consumer result))))

(define-open-coded call-with-values
  (syntax-rules (lambda)
    ((_ producer (lambda formals body ...))
     (let ((received (values->list (producer))))
       (bind-formals ((formals received)) body ...)))))

(define (wrong-value-count expected)
  (%never-inline)
  (error "wrong number of values, expected" expected))

;; Binds each formals to the elements of the list in the variable beside it.
(define-syntax bind-formals
  (syntax-rules ()
    ((_ () body ...) (let () body ...))
    ((_ ((formals received) more ...) body ...)
     (destructure formals formals received (bind-formals (more ...) body ...)))))

(define-syntax destructure
  (syntax-rules ()
    ((_ whole () received body)
     (if (null? received) body (wrong-value-count 'whole)))
    ((_ whole (name . formals) received body)
     (if (pair? received)
         (let ((name (car received)) (rest (cdr received)))
           (destructure whole formals rest body))
         (wrong-value-count 'whole)))
    ((_ whole name received body)
     (let ((name received)) body))))

(define-syntax let-values
  (syntax-rules ()
    ((_ ((formals init) ...) body0 body ...)
     (evaluate-inits ((formals init) ...) () body0 body ...))))

(define-syntax evaluate-inits
  (syntax-rules ()
    ((_ () evaluated body ...) (bind-formals evaluated body ...))
    ((_ ((formals init) more ...) (evaluated ...) body ...)
     (let ((received (values->list init)))
       (evaluate-inits (more ...) (evaluated ... (formals received)) body ...)))))

(define-syntax let*-values
  (syntax-rules ()
    ((_ () body0 body ...) (let () body0 body ...))
    ((_ (binding more ...) body0 body ...)
     (let-values (binding) (let*-values (more ...) body0 body ...)))))

(define-syntax define-values
  (syntax-rules ()
    ((_ formals init)
     (begin
       (define received
         (let ((received (values->list init)))
           (destructure formals formals received (formals->list formals))))
       (define-from-list formals received)))))

(define-syntax formals->list
  (syntax-rules ()
    ((_ ()) '())
    ((_ (name . formals)) (cons name (formals->list formals)))
    ((_ name) name)))

(define-syntax define-from-list
  (syntax-rules ()
    ((_ () received) (begin))
    ((_ (name . formals) received)
     (begin (define name (car received))
            (define-from-list formals (cdr received))))
    ((_ name received) (define name received))))
