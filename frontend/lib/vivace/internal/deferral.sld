;; Procedures whose calls the optimizer keeps whole at first, and inlines last.
(define-library (vivace internal deferral)
  (import (vivace internal syntax))
  (export define-deferred)
  (begin
    ;; For a procedure that is large only until flow analysis has pruned the copy at each call.
    (define-syntax define-deferred
      (syntax-rules ()
        ((_ (name parameter ...) body ...)
         (define-deferred call (name parameter ...) body ...))
        ((_ purpose (name parameter ...) body ...)
         (begin
           (define (name parameter ...) body ...)
           (define-open-coded name
             (syntax-rules ()
               ((_ operand (... ...)) (%deferred 'purpose name operand (... ...)))))))))))
