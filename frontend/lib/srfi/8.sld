;; SRFI 8: binding the values of one expression.
(define-library (srfi 8)
  (import (vivace internal syntax)
          (vivace internal control))
  (export receive)
  (begin
    (define-syntax receive
      (syntax-rules ()
        ((_ formals expression body0 body ...)
         (let-values ((formals expression)) body0 body ...))))))
