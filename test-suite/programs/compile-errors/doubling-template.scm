;; The template has 2⁴⁰ leaves, though one step of expansion makes each level of it.
;; compile-error: makes too much code
(import (scheme base))

(define-syntax double
  (syntax-rules ()
    ((_ () x) (define-syntax huge (syntax-rules () ((_) x))))
    ((_ (_ . more) x) (double more (+ x x)))))

(double (1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1) 1)
