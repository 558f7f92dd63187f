;; Integers with as many digits as the size. The work grows faster than they do.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define a (+ (expt 7 size) 12345))
(define b (+ (expt 11 (part 2)) 54321))
(define text (number->string a))

(define (product from to)
  (if (= from to)
      from
      (let ((middle (quotient (+ from to) 2)))
        (* (product from middle) (product (+ middle 1) to)))))

(job "+" 80 (times (i 20) (+ a b)))
(job "* by a fixnum" 71 (times (i 20) (* a (+ i 2))))
(job "quotient by a fixnum" 25 (times (i 20) (quotient a (+ i 3))))
(job "*" 8 (* a b))
(job "quotient" 11 (quotient a b))
(job "gcd" 3 (gcd (quotient a (square (expt 11 (part 3)))) (quotient b (expt 7 (part 2)))))
(job "expt" 35 (expt 3 size))
(job "exact-integer-sqrt" 35 (let-values (((root rest) (exact-integer-sqrt b))) root))
(job "a factorial" 9 (product 1 (part 4)))
(job "number->string" 3 (number->string a))
(job "string->number" 1 (string->number text))
