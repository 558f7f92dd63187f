;; Looks numbers up in a sorted table, by bisection.
(import (scheme base) (scheme write))

(define (make-table size)
  (let ((table (make-vector size 0)))
    (do ((i 0 (+ i 1)))
        ((>= i size) table)
      (vector-set! table i (* 3 i)))))

(define (middle low high)
  (floor (/ (+ low high) 2))) ;~ cause: (/ (+ low high) 2) => (quotient (+ low high) 2)

(define (contains? table wanted)
  (let search ((low 0) (high (vector-length table)))
    (and (< low high)
         (let* ((at (middle low high))
                (found (vector-ref table at)))
           (cond ((< found wanted) (search (+ at 1) high))
                 ((> found wanted) (search low at))
                 (else #t))))))

(define table (make-table 1000))

(do ((n 0 (+ n 1))
     (hits 0 (if (contains? table n) (+ hits 1) hits)))
    ((>= n 3000) (display hits) (newline)))
