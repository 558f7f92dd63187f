;; A report over a list of records, with filter, map, fold, merge sort and grouping.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define-record-type sale
  (make-sale customer quantity price)
  sale?
  (customer customer) (quantity quantity) (price price))

(define (fold proc seed items)
  (if (null? items)
      seed
      (fold proc (proc (car items) seed) (cdr items))))

(define (filter keep? items)
  (cond ((null? items) '())
        ((keep? (car items)) (cons (car items) (filter keep? (cdr items))))
        (else (filter keep? (cdr items)))))

(define (take items n)
  (if (or (= n 0) (null? items))
      '()
      (cons (car items) (take (cdr items) (- n 1)))))

(define (merge less? as bs)
  (cond ((null? as) bs)
        ((null? bs) as)
        ((less? (car bs) (car as)) (cons (car bs) (merge less? as (cdr bs))))
        (else (cons (car as) (merge less? (cdr as) bs)))))

(define (sort less? items)
  (let ((half (quotient (length items) 2)))
    (if (= half 0)
        items
        (merge less? (sort less? (take items half)) (sort less? (list-tail items half))))))

;; Lists of the items that have the same KEY.
(define (group-by key items)
  (fold (lambda (item groups)
          (if (and (pair? groups) (= (key item) (key (caar groups))))
              (cons (cons item (car groups)) (cdr groups))
              (cons (list item) groups)))
        '()
        (sort (lambda (a b) (< (key a) (key b))) items)))

(define (random-sales size)
  (let ((random (make-random 5)))
    (do ((i 0 (+ i 1))
         (sales '() (let* ((who (random 5000))
                           (how-many (random 10)))
                      (cons (make-sale who how-many (random 2000)) sales))))
        ((= i size) sales))))

(define (revenue sales)
  (fold + 0 (map (lambda (s) (* (quantity s) (price s))) sales)))

(define (best-customers size)
  (let* ((sales (filter (lambda (s) (positive? (quantity s))) (random-sales size)))
         (totals (map (lambda (group) (cons (customer (car group)) (revenue group)))
                      (group-by customer sales))))
    (take (sort (lambda (a b) (> (cdr a) (cdr b))) totals) 3)))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (best-customers size)))
      ((= i count) (write result) (newline))))
