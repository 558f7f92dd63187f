;; `apply`, rest arguments and multiple values.

(import (scheme base) (scheme read) (scheme write) (scheme case-lambda))
(include "common/jobs.scm")

(define numbers (list-of size (lambda (i) (random-below 1000))))
(define triples (vector-of size (lambda (i) (list i 1 2))))
(define rows (list-of 4 (lambda (i) (list-tail numbers (- size (part 4))))))

(define (volume a b c) (* a b c))
(define (count-arguments . arguments) (length arguments))
(define (scaled n . options) (if (null? options) n (* n (car options))))
(define area (case-lambda ((side) (* side side)) ((a b) (* a b)) ((a . more) a)))
(define (traced procedure) (lambda arguments (apply procedure arguments)))
(define (composed f g) (lambda arguments (call-with-values (lambda () (apply g arguments)) f)))

(define procedures (vector + max list volume count-arguments area))
(define wrapped (vector-map traced procedures))
(define (any-of procedures i) (vector-ref procedures (remainder i 6)))

(job "a known procedure" 26 (over (triple triples) (apply volume triple)))
(job "unknown procedures" 13 (over (triple triples) (apply (any-of procedures (car triple)) triple)))
(job "leading arguments" 27 (over (triple triples) (apply volume 2 (cdr triple))))
(job "+, short" 29 (over (triple triples) (apply + triple)))
(job "+, long" 48 (apply + numbers))
(job "max, long" 42 (apply max numbers))
(job "a long rest list" 51 (apply count-arguments numbers))
(job "transposing" 51 (apply map list rows))
(job "wrappers" 14 (times (i size) ((any-of wrapped i) i 1 2)))
(job "optional arguments" 24 (times (i size) (+ (scaled i) (scaled i 2) (area i) (area i 2))))
(job "call-with-values" 19
  (let ((sum-of-parts (composed + floor/)))
    (times (i size) (sum-of-parts i 7))))
