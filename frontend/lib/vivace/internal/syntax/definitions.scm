;; Definitions for the library's own use.

;; Defines a procedure whose body is also copied into each call.
(define-syntax define-inline
  (syntax-rules ()
    ((_ (name parameter ...) body ...)
     (define-inline "operands" (parameter ...) () name body ...))
    ((_ "operands" (parameter more ...) (binding ...) name body ...)
     (define-inline "operands" (more ...) (binding ... (parameter operand)) name body ...))
    ((_ "operands" () ((parameter operand) ...) name body ...)
     (begin
       (define (name parameter ...) body ...)
       (define-open-coded name
         (syntax-rules ()
           ((_ operand ...) (let ((parameter operand) ...) body ...))))))))
