;; Exact numbers to text and back.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define (texts-of numbers radix) (vector-map (lambda (n) (number->string n radix)) numbers))

(define small (vector-of size (lambda (i) (- (random-below 2000) 500))))
(define large (vector-of size (lambda (i) (* (random-below 1000000000) 100000007))))
(define ratios (vector-of (part 4) (lambda (i) (/ (vector-ref small i) (+ i 1)))))
(define small-texts (texts-of small 10))
(define large-texts (texts-of large 10))
(define hexadecimal-texts (texts-of large 16))
(define ratio-texts (texts-of ratios 10))
(define words (random-words latin size))

(job "number->string, small" 1 (over (n small) (number->string n)))
(job "number->string, large" 1 (over (n large) (number->string n)))
(job "number->string, binary" 1 (over (n small) (number->string n 2)))
(job "number->string, hexadecimal" 1 (over (n large) (string-length (number->string n 16))))
(job "number->string, fractions" 5 (over (x ratios) (number->string x)))
(job "string->number, small" 7 (over (text small-texts) (string->number text)))
(job "string->number, large" 3 (over (text large-texts) (string->number text)))
(job "string->number, hexadecimal" 2 (over (text hexadecimal-texts) (string->number text 16)))
(job "string->number, fractions" 9 (over (text ratio-texts) (string->number text)))
(job "string->number, words" 18 (over (word words) (string->number word)))
