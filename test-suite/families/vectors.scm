;; Copying, filling and mapping vectors and bytevectors.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define numbers (vector-of size (lambda (i) (random-below 1000))))
(define pairs (vector-of size list))
(define target (make-vector size #f))
(define short-vectors (vector-of (part 4) (lambda (i) (make-vector (random-below 8) i))))
(define bytes (make-bytevector size 1))
(define short-bytes (vector-of (part 4) (lambda (i) (make-bytevector (random-below 16) 2))))

(job "make-vector" 50 (make-vector size 0))
(job "make-vector, short" 18 (times (i size) (make-vector (remainder i 8) i)))
(job "vector-copy" 170 (vector-copy pairs))
(job "vector-copy, short" 81 (over (items short-vectors) (vector-copy items)))
(job "vector-copy!" 61 (vector-copy! target 0 pairs) target)
(job "vector-fill!" 87 (vector-fill! target 'empty) target)
(job "vector-append" 54 (over (a b short-vectors) (vector-append a b)))
(job "vector-map" 73 (vector-map (lambda (n) (+ n 1)) numbers))
(job "vector-map, allocating" 9 (vector-map list numbers))
(job "vector-map, short" 32 (over (items short-vectors) (vector-map - items)))
(job "vector-for-each" 100
  (let ((sum 0))
    (vector-for-each (lambda (n) (set! sum (+ sum n))) numbers)
    sum))
(job "bytevector-copy" 4500 (bytevector-copy bytes))
(job "bytevector-append" 26 (over (a b short-bytes) (bytevector-append a b)))
