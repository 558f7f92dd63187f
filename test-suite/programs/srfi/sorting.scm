;; SRFIs 95 and 132.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (srfi 1) (srfi 95) (srfi 132) (scheme sort) (expect))

(define (car<? a b) (< (car a) (car b)))

;; Pairs of a key, with many repeats, and a serial number.
(define (records count)
  (list-tabulate count (lambda (n) (cons (modulo (* n n 7919) 31) n))))

(define (by-key-then-serial items)
  (append-map (lambda (key) (filter (lambda (item) (= (car item) key)) items)) (iota 31)))

(define (stable? sort-list)
  (every (lambda (count)
           (equal? (sort-list (records count)) (by-key-then-serial (records count))))
         '(0 1 2 7 8 9 16 17 100 1001)))

(define (changed change!)
  (let ((items (vector 5 3 4 1 2)))
    (change! items)
    items))

(expect
 ((stable? (lambda (items) (list-stable-sort car<? items))) #t)
 ((stable? (lambda (items) (vector->list (vector-stable-sort car<? (list->vector items))))) #t)
 ((stable? (lambda (items) (sort items < car))) #t)
 ((list-sort > (iota 20)) (19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0))
 ((vector-sort < #(5 3 4 1 2) 1 4) #(1 3 4))
 ((changed (lambda (v) (vector-sort! < v 1 4))) #(5 1 3 4 2))
 ((list (list-sorted? < '(1 1 2)) (list-sorted? < '(2 1)) (vector-sorted? < #(9 1 2) 1)) (#t #f #t))
 ((list-merge car<? '((1 a) (2 a)) '((1 b) (3 b))) ((1 a) (1 b) (2 a) (3 b)))
 ((list-merge! < (list 2 4) (list 1 3 5)) (1 2 3 4 5))
 ((vector-merge < #(9 1 4) #(2 3 0) 1 3 0 2) #(1 2 3 4))
 ((changed (lambda (v) (vector-merge! < v #(7 9) #(8) 1))) #(5 7 8 9 2))
 ((list-delete-neighbor-dups = '(1 1 2 7 7 7 1)) (1 2 7 1))
 ((list-delete-neighbor-dups! = (list 1 1 2 7 7 7)) (1 2 7))
 ((vector-delete-neighbor-dups = #(1 1 2 7 7 0) 2) #(2 7 0))
 ((let ((v (vector 0 0 1 1 2 2))) (list (vector-delete-neighbor-dups! = v 2) v))
  (4 #(0 0 1 2 2 2))))

(define keys (list->vector (map car (records 200))))

(expect
 ((equal? (list-tabulate 200 (lambda (k) (vector-select! < (vector-copy keys) k)))
          (list-sort < (vector->list keys)))
  #t)
 ((vector-select! < (vector 5 3 4 1 2) 0 1 3) 3)
 ((vector-sort < (changed (lambda (v) (vector-separate! < v 2))) 0 2) #(1 2))
 ((map (lambda (v) (vector-find-median < v 'none)) '(#() #(3 1 2) #(4 1 2 3))) (none 2 5/2))
 ((vector-find-median < #(4 1 2 3) 0 list) (2 3))
 ((changed (lambda (v) (vector-find-median! < v 0))) #(1 2 3 4 5)))

(define (key-calls use)
  (let ((calls 0))
    (use (lambda (item) (set! calls (+ calls 1)) item))
    calls))

(expect
 ((list (sort '(2 1) <) (sort #(2 1) <) (sort "bλa" char<?)) ((1 2) #(1 2) "abλ"))
 ((let ((items (list 3 1 2))) (sort! items <) items) (1 2 3))
 ((changed (lambda (v) (sort! v < -))) #(5 4 3 2 1))
 ((list (sorted? "abc" char<?) (sorted? #(1 2) < -) (sorted? '() <)) (#t #f #t))
 ((merge '(3 1) '(2) < -) (3 2 1))
 ((merge! (list 1 3) (list 2) <) (1 2 3))
 ((key-calls (lambda (key) (sort (iota 50) > key))) 50)
 ((<= (key-calls (lambda (key) (merge '(1 3 5) '(2 4 6) < key))) 6) #t))

(expect-errors
 (list-sort < '(1 . 2))
 (vector-sort! < (vector 1) 2)
 (vector-select! < (vector 1) 1)
 (sort 5 <))

(report)
