;; Floats to text and to exact numbers, and back.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define floats (vector-of (part 10) (lambda (i) (+ 1.0 (random-float)))))
(define prices (vector-of (part 10) (lambda (i) (/ (inexact (random-below 100000)) 100.0))))
(define extremes
  (vector-of (part 10)
             (lambda (i)
               (inexact (* (exact (vector-ref floats i)) (expt 10 (- (random-below 200) 100)))))))
(define float-texts (vector-map number->string floats))
(define price-texts (vector-map number->string prices))
(define extreme-texts (vector-map number->string extremes))
(define ratios (vector-map exact floats))
(define integers (vector-of size (lambda (i) (random-below 1000000))))

(job "number->string" 3 (over (x floats) (number->string x)))
(job "number->string, short" 6 (over (x prices) (number->string x)))
(job "number->string, exponents" 1 (over (x extremes) (string-ref (number->string x) 0)))
(job "string->number" 7 (over (text float-texts) (string->number text)))
(job "string->number, short" 15 (over (text price-texts) (string->number text)))
(job "string->number, exponents" 3 (over (text extreme-texts) (string->number text)))
(job "exact, rounded" 72 (over (x floats) (+ (exact (round x)) (exact (floor x)))))
(job "exact" 21 (over (x floats) (exact x)))
(job "inexact, integers" 39 (over (n integers) (inexact n)))
(job "inexact, fractions" 31 (over (x ratios) (inexact x)))
