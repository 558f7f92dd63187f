;; compile-error: cannot find absent.sc
;; compile-error: the structure `point` has no field 2
;; compile-error: there is no primitive procedure fork
;; compile-error: unbound name `misspelt`
(include "absent")
(define make-point (primitive-procedure make-structure point 2))
(define point-z (primitive-procedure structure-ref point 2))
(define fork (primitive-procedure fork))
(define (part v) (make-displaced-vector v 0 1))
(define (unused) misspelt)
