;; compile-error: malformed `if`
;; compile-error: malformed `let`
;; compile-error: `else` must be the last clause
;; compile-error: `x` is bound twice
;; compile-error: `when` is syntax, not a value
;; compile-error: cannot assign the imported `car`
;; compile-error: a definition cannot stand where a value is needed
;; compile-error: `z` is not a field
;; compile-error: `()` is not an expression
(import (scheme base))

(if)
(let ((x)) x)
(cond (else 1) (#t 2))
(lambda (x x) x)
(map when '(1))
(set! car cdr)
(list (define y 1))
(define-record-type point (make-point z) point? (x point-x))
(list ())
