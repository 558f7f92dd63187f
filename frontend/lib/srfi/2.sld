;; SRFI 2: `and` with bindings.
(define-library (srfi 2)
  (import (vivace internal syntax))
  (export and-let*)
  (begin
    (define-syntax and-let*
      (syntax-rules ()
        ((_ ()) #t)
        ((_ () body ...) (let () body ...))
        ;; Without a body, the last claw gives the value.
        ((_ ((variable test))) test)
        ((_ ((test))) test)
        ((_ (variable)) variable)
        ((_ ((variable test) claw ...) body ...)
         (let ((variable test))
           (and variable (and-let* (claw ...) body ...))))
        ((_ ((test) claw ...) body ...) (and test (and-let* (claw ...) body ...)))
        ((_ (variable claw ...) body ...) (and variable (and-let* (claw ...) body ...)))))))
