;; The feature requirement has 2⁴⁰ leaves, though one step of expansion makes each level of it.
;; compile-error: makes too much code
(import (scheme base))

(define-syntax double
  (syntax-rules ()
    ((_ () x) (cond-expand (x 1)))
    ((_ (_ . more) x) (double more (and x x)))))

(double (1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1) r7rs)
