;; Scratch data is given back when its iteration or its call ends, and what escapes is not.
;; env: VIVACE_HEAP=4M
;; mir: churn has release-region
(import (scheme base) (scheme read) (scheme write))
;; stdin: 2000

(define (show value) (write value) (newline))
(define turns (read))

(define-record-type span (make-span low high) span? (low low) (high high))
(define (spans n) (if (= n 0) '() (cons (make-span n (* n 3)) (spans (- n 1)))))
(define (total f items) (if (null? items) 0 (+ (total f (cdr items)) (f (car items)))))

(define (scratch-work k)
  (let ((widths (make-vector 8 k)))
    (vector-set! widths 3 (total (lambda (s) (- (high s) (low s) k)) (spans 10)))
    (+ (vector-ref widths 3) (vector-ref widths 4))))

(define (churn n)
  (if (< n 0)
      (+ (churn 1) (churn 2))
      (do ((i 0 (+ i 1)) (sum 0 (+ sum (scratch-work i)))) ((= i n) sum))))
(show (churn turns))
;; stdout: -17771000

;; The sum, and what is stored, leave the fixnums and the self-tagged flonums halfway.
(define cells (make-vector 4 0))
(define (growing n)
  (do ((i 0 (+ i 1))
       (product 1 (* product (total low (spans 2))))
       (tiny 1.0 (/ tiny (total low (spans 2)))))
      ((= i n) (list product (< 0.0 tiny 1e-38)))
    (vector-set! cells (modulo i 4) (* product (total high (spans 1))))))
(show (growing (quotient turns 25)))
;; stdout: (147808829414345923316083210206383297601 #t)
(show (= (vector-ref cells 3) (expt 3 80) (* 27 (vector-ref cells 0))))
;; stdout: #t

;; One iteration in many lets its list out, through a handler that nothing else predicts.
(define kept '())
(define (sometimes-keep i)
  (let ((items (spans 3)))
    (when (= 0 (modulo i 700)) (raise-continuable items))
    (total low items)))
(show (with-exception-handler
       (lambda (items) (set! kept (cons items kept)))
       (lambda () (do ((i 0 (+ i 1)) (sum 0 (+ sum (sometimes-keep i)))) ((= i turns) sum)))))
;; stdout: 12000
(show (map (lambda (items) (map high items)) kept))
;; stdout: ((9 6 3) (9 6 3) (9 6 3))

;; A vector too large for the nursery refers to a young fill, and dies with its iteration.
(define (large-scratch i) (low (vector-ref (make-vector 20000 (make-span i i)) 19999)))
(show (do ((i 0 (+ i 1)) (sum 0 (+ sum (large-scratch i)))) ((= i (quotient turns 100)) sum)))
;; stdout: 190

;; A capture saves frames in the region, even when its receiver is no heap object.
(define resume #f)
(define (remember k) (set! resume k) (if (< turns 0) (+ (remember k) 1) 0))
(define (capturing-loop n)
  (do ((i 0 (+ i 1)) (sum 0 (+ sum (total low (spans 3)) (call/cc remember)))) ((= i n) sum)))
(define sums '())
(let ((sum (capturing-loop (quotient turns 1000))))
  (set! sums (cons (+ sum (total low (spans 20))) sums))
  (when (< (length sums) 3) (resume (length sums))))
(show sums)
;; stdout: (224 223 222)
