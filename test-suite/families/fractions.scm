;; Exact fractions.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define (random-fraction limit)
  (let ((n (+ 1 (random-below limit))))
    (/ n (+ 1 (random-below limit)))))

(define simple (vector-of (part 4) (lambda (i) (random-fraction 100))))
(define wide (vector-of (part 20) (lambda (i) (expt (random-fraction 2000000000) 2))))

(job "making" 25 (times (i (part 4)) (/ i 360)))
(job "+ and -" 11 (over (a b simple) (- (+ a b) 1/2)))
(job "* and /" 9 (over (a b simple) (/ (* a b) 3)))
(job "< and =" 90 (over (a b simple) (or (< a b) (= a b))))
(job "floor and round" 21 (over (x simple) (+ (floor x) (round x))))
(job "numerator and denominator" 170 (over (x simple) (+ (numerator x) (denominator x))))
(job "with floats" 18 (over (x simple) (* x 1.5)))
(job "with bignum parts" 5 (over (a b wide) (+ a (* a b))))
(job "harmonic sums" 24
  (times (i (part 1000))
    (do ((k 1 (+ k 1))
         (sum i (+ sum (/ 1 k))))
        ((> k 100) sum))))
