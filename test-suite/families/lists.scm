;; Building, walking and mapping lists.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define numbers (list-of size (lambda (i) (random-below 1000))))
(define short-lists (vector-of (part 4) (lambda (i) (list-of (random-below 8) (lambda (j) j)))))
(define rows (vector->list short-lists))

(job "length" 130 (length numbers))
(job "length, short" 110 (over (items short-lists) (length items)))
(job "list?" 130 (list? numbers))
(job "append" 21 (append numbers numbers))
(job "append, short" 12 (over (a b short-lists) (append a b a)))
(job "reverse" 50 (reverse numbers))
(job "list-copy" 35 (list-copy numbers))
(job "list-ref, list-tail" 78 (cons (list-ref numbers (part 2)) (list-tail numbers (- size 3))))
(job "make-list" 160 (make-list size 0))
(job "map" 32 (map (lambda (n) (+ n 1)) numbers))
(job "map, short" 27 (over (items short-lists) (map (lambda (n) (* n 2)) items)))
(job "map, two lists" 24 (map + numbers numbers))
(job "map, three lists" 9 (map (lambda (a b c) (+ a b c)) numbers numbers numbers))
(job "for-each" 51
  (let ((sum 0))
    (for-each (lambda (n) (set! sum (+ sum n))) numbers)
    sum))
(job "flattening" 32 (apply append rows))
(job "list->vector, vector->list" 38 (vector->list (list->vector numbers)))
