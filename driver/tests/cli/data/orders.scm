;; Totals an order many times over. Only a run shows that the prices are floats, that nearly every
;; item takes the first tariff, and which call of `split` matters.
;; Input: a repeat count, then a list of (TARIFF PRICE).
(import (scheme base) (scheme read) (scheme write))

(define tariffs
  (vector (lambda (price) price)
          (lambda (price) (* price 2))
          (lambda (price) (+ price 5))
          (lambda (price) (- price 1))
          (lambda (price) (* price price))
          (lambda (price) 0)))

(define (split price)
  (cond ((< price 10) (cons price (- price price)))
        ((< price 100) (cons (- price 1) (- (+ price 1) price)))
        ((< price 1000) (cons (- price 10) (- (+ price 10) price)))
        ((< price 10000) (cons (- price 100) (- (+ price 100) price)))
        (else (cons (- price 1000) (- (+ price 1000) price)))))

(define (total items)
  (do ((items items (cdr items))
       (sum 0 (let ((parts (split ((vector-ref tariffs (caar items)) (cadr (car items))))))
                (+ sum (car parts) (cdr parts)))))
      ((null? items) sum)))

(let* ((count (read))
       (items (read)))
  (do ((i 0 (+ i 1))
       (sum 0 (+ sum (total items))))
      ((= i count) (write (split sum)))))
