;; The type has 2⁴⁰ leaves, though one step of expansion makes each level of it.
;; compile-error: makes too much code
(import (scheme base) (vivace declare))

(define-syntax double
  (syntax-rules ()
    ((_ () x) (the x 1))
    ((_ (_ . more) x) (double more (or x x)))))

(double (1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1) fixnum)
