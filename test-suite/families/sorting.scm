;; The sorts of SRFI 132.

(import (scheme base) (scheme read) (scheme write) (srfi 132))
(include "common/jobs.scm")

(define count (part 4))
(define integers (list-of count (lambda (i) (random-below 1000000))))
(define ordered (list-sort < integers))
(define reversed (reverse ordered))
(define integer-vector (list->vector integers))
(define floats (vector-of count (lambda (i) (random-float))))
(define words (vector->list (random-words latin count)))
(define entries (map (lambda (n) (cons (remainder n 100) n)) integers))
(define short-lists (vector-of (part 8) (lambda (i) (list-of 6 (lambda (j) (random-below 100))))))

(job "a list" 16 (list-sort < integers))
(job "a list in order" 100 (list-sort < ordered))
(job "a list in reverse" 31 (list-sort < reversed))
(job "a list of strings" 7 (list-sort string<? words))
(job "a list by key" 14 (list-stable-sort (lambda (a b) (< (car a) (car b))) entries))
(job "short lists" 21 (over (items short-lists) (list-sort < items)))
(job "a vector" 21 (vector-sort < integer-vector))
(job "a vector of floats" 11 (vector-sort < floats))
(job "a vector in place" 19
  (let ((items (vector-copy integer-vector)))
    (vector-sort! > items)
    items))
(job "merging" 91 (list-merge < ordered ordered))
