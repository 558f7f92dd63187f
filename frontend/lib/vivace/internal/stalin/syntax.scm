;; Binding forms, in which a variable may stand alone and the body may be empty.

(define-syntax let
  (syntax-rules ()
    ((_ (binding ...) body ...) (complete-bindings (strict-let) (binding ...) () body ...))
    ((_ name (binding ...) body ...)
     (complete-bindings (strict-let name) (binding ...) () body ...))))

(define-syntax let*
  (syntax-rules ()
    ((_ (binding ...) body ...) (complete-bindings (strict-let*) (binding ...) () body ...))))

(define-syntax letrec
  (syntax-rules ()
    ((_ (binding ...) body ...) (complete-bindings (strict-letrec) (binding ...) () body ...))))

(define-syntax complete-bindings
  (syntax-rules ()
    ((_ head bindings completed) (complete-bindings head bindings completed (begin)))
    ((_ (head ...) ((variable init) ...) (completed ...) . body)
     (head ... (completed ... (variable init) ...) . body))
    ((_ head ((variable init) . more) (completed ...) . body)
     (complete-bindings head more (completed ... (variable init)) . body))
    ((_ head ((variable . others) . more) completed . body)
     (syntax-error "a binding must be a variable or (variable init), not" (variable . others)))
    ((_ head (variable . more) (completed ...) . body)
     (complete-bindings head more (completed ... (variable (if #f #f))) . body))))

(define-syntax primitive-procedure
  (syntax-rules (make-structure structure? structure-ref structure-set!
                 clocks-per-second pointer-size rand-max)
    ((_ make-structure name size) (%structure constructor name size))
    ((_ structure? name) (%structure predicate name))
    ((_ structure-ref name index) (%structure accessor name index))
    ((_ structure-set! name index) (%structure modifier name index))
    ;; POSIX fixes the first, and the GNU C library the second.
    ((_ clocks-per-second) (lambda () 1000000))
    ((_ rand-max) (lambda () 2147483647))
    ((_ pointer-size) (lambda () (cond-expand (ilp32 4) (else 8))))
    ((_ name . operands)
     (syntax-error "call the standard procedure: there is no primitive procedure" name))))

;; Stalin passes a string's own bytes, so C may write into it.
(define-syntax foreign-procedure
  (syntax-rules ()
    ((_ (type ...) . rest) (pass-strings-in-place (type ...) () . rest))))

(define-syntax pass-strings-in-place
  (syntax-rules (char*)
    ((_ () types . rest) (standard-foreign-procedure types . rest))
    ((_ (char* . more) (done ...) . rest)
     (pass-strings-in-place more (done ... mutable-char*) . rest))
    ((_ (type . more) (done ...) . rest) (pass-strings-in-place more (done ... type) . rest))))
