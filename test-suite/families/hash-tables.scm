;; The hash tables of SRFI 69.

(import (scheme base) (scheme read) (scheme write) (srfi 69))
(include "common/jobs.scm")

(define-record-type node (make-node label) node? (label node-label))

(define (filled table keys)
  (over (key keys) (hash-table-set! table key 1) #t)
  table)

;; Fills a table, and looks each key up twice.
(define (exercise table keys)
  (filled table keys)
  (over (key keys) (hash-table-exists? table key))
  (over (key keys) (hash-table-ref/default table key 0))
  (hash-table-size table))

(define consecutive (vector-of size (lambda (i) i)))
(define scattered (vector-of size (lambda (i) (random-below 1000000000))))
(define words (random-words latin size))
(define symbols (vector-map string->symbol words))
(define floats (vector-of size (lambda (i) (random-float))))
(define points (vector-of size (lambda (i) (list (random-below 1000) (random-below 1000)))))
(define repeated (vector-of size (lambda (i) (vector-ref words (random-below (part 20))))))
(define full (filled (make-hash-table eqv?) scattered))

(job "consecutive integers" 2 (exercise (make-hash-table eqv?) consecutive))
(job "scattered integers" 2 (exercise (make-hash-table eqv?) scattered))
(job "integers, with equal?" 1 (exercise (make-hash-table equal?) scattered))
(job "floats" 1 (exercise (make-hash-table eqv?) floats))
(job "symbols" 4 (exercise (make-hash-table eq?) symbols))
(job "new records" 4 (exercise (make-hash-table eq?) (vector-map make-node consecutive)))
(job "strings" 1 (exercise (make-hash-table string=? string-hash) words))
(job "strings, with equal?" 1 (exercise (make-hash-table equal?) words))
(job "lists" 1 (exercise (make-hash-table equal?) points))
(job "counting" 3
  (let ((table (make-hash-table equal?)))
    (over (word repeated) (hash-table-update!/default table word (lambda (n) (+ n 1)) 0) #t)
    (hash-table-size table)))
(job "a sliding window" 11
  (let ((table (make-hash-table eqv?)))
    (times (i size) (hash-table-set! table i i) (hash-table-delete! table (- i 100)) #t)
    (hash-table-size table)))
(job "small tables" 22
  (times (i (part 8))
    (let ((table (make-hash-table eq?)))
      (do ((j 0 (+ j 1))) ((= j 6) (hash-table-size table))
        (hash-table-set! table (vector-ref symbols (+ i j)) j)))))
(job "walking" 8
  (let ((sum 0))
    (hash-table-walk full (lambda (key value) (set! sum (+ sum key))))
    (+ sum (length (hash-table-keys full)))))
(job "copying" 6 (hash-table-size (hash-table-copy full)))
