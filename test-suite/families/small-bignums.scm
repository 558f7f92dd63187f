;; Integers of 20 to 40 digits.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define (random-integer groups)
  (do ((i 0 (+ i 1))
       (n 1 (+ (* n 1000000000) (random-below 1000000000))))
      ((= i groups) n)))

(define numbers (vector-of (part 4) (lambda (i) (random-integer (+ 3 (random-below 2))))))
(define fixnums (vector-of (part 4) (lambda (i) (quotient (random-integer 2) 3))))
(define modulus (+ (random-integer 2) (expt 2 70)))
(define texts (vector-map number->string numbers))

(job "+ and -" 12 (over (a b numbers) (- (+ a b) 1)))
(job "*" 16 (over (a b numbers) (* a b)))
(job "* of fixnums" 28 (over (a b fixnums) (* a b)))
(job "< and =" 42 (over (a b numbers) (or (< a b) (= a b))))
(job "quotient by a fixnum" 12 (over (n numbers) (+ (quotient n 10) (remainder n 10))))
(job "quotient" 18 (over (n numbers) (quotient n modulus)))
(job "modulo" 5 (over (a b numbers) (modulo (* a b) modulus)))
(job "gcd" 12 (times (i (part 40)) (gcd (vector-ref numbers i) modulus)))
(job "expt" 15 (times (i (part 4)) (expt (+ i 2) 9)))
(job "exact-integer-sqrt" 49
  (times (i (part 40)) (let-values (((root rest) (exact-integer-sqrt (vector-ref numbers i)))) root)))
(job "even?, negative?, abs" 45 (over (n numbers) (if (even? n) (negative? n) (abs n))))
(job "inexact" 20 (over (n numbers) (inexact n)))
(job "number->string" 11 (times (i (part 40)) (number->string (vector-ref numbers i))))
(job "string->number" 11 (times (i (part 40)) (string->number (vector-ref texts i))))
