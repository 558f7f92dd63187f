;; `equal?` on data of each shape.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

;; Compares two copies of the same data.
(define (equal-job name weight make)
  (define (make-again)
    (set! random-state 1)
    (make))
  (let* ((a (make-again)) (b (make-again)))
    (job name weight (equal? a b))))

(define (ring count)
  (let ((items (list-of count (lambda (i) 'same))))
    (set-cdr! (list-tail items (- count 1)) items)
    items))

(define points (vector-of size (lambda (i) (list (random-below 2) (random-below 2)))))
(define atoms (vector-of size (lambda (i) (vector-ref '#(1 a #\a "a" 1.5 ()) (random-below 6)))))

(equal-job "a list" 11 (lambda () (list-of size (lambda (i) i))))
(equal-job "a tree" 8 (lambda () (random-tree size (lambda () (random-below 100)))))
(equal-job "a tree of strings" 4 (lambda () (random-tree size (lambda () (random-word latin)))))
(equal-job "a list of floats" 11 (lambda () (list-of size (lambda (i) (random-float)))))
(equal-job "a vector" 140 (lambda () (vector-of size (lambda (i) i))))
(equal-job "rows" 25 (lambda () (vector-of (part 4) (lambda (i) (make-vector 4 i)))))
(equal-job "a long string" 360 (lambda () (random-text latin size)))
(equal-job "a bytevector" 4700 (lambda () (make-bytevector size 1)))
(equal-job "a cycle" 16 (lambda () (ring size)))
(job "short lists" 13 (over (a b points) (equal? a b)))
(job "atoms" 19 (over (a b atoms) (equal? a b)))
