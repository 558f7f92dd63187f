;; Recursion and structures millions deep, and vectors millions long, across many collections.
;; no-stress
;; stdout: #t
;; stdout: 3000000
;; stdout: 2000000
;; stdout: 2000000
;; stdout: 7999998000000
(import (scheme base) (scheme write))

(define (show value)
  (write value)
  (newline))

;; Each frame holds a fresh object while the deeper ones allocate.
(define (boxes k)
  (if (= k 0) '() (cons (vector k) (boxes (- k 1)))))
(define (sum-boxes items)
  (if (null? items) 0 (+ (vector-ref (car items) 0) (sum-boxes (cdr items)))))
;; Unoptimized frames are several times larger on the other targets.
(define levels (cond-expand (x86-64 5000000) (else 500000)))
(show (= (sum-boxes (boxes levels)) (/ (* levels (+ levels 1)) 2)))

(define (nest count wrap)
  (do ((k 0 (+ k 1)) (inner #f (wrap inner))) ((= k count) inner)))
(define (depth outer unwrap)
  (do ((k 0 (+ k 1)) (inner outer (unwrap inner))) ((not inner) k)))

(show (depth (nest 3000000 (lambda (inner) (cons inner (list 0)))) car))
(show (depth (nest 2000000 (lambda (inner) (vector (list 0) inner (list 0))))
             (lambda (outer) (vector-ref outer 1))))
(show (depth (nest 2000000 (lambda (inner) (lambda () inner)))
             (lambda (outer) (outer))))

(define wide (make-vector 4000000 (list 0)))
(do ((k 0 (+ k 1))) ((= k 4000000))
  (vector-set! wide k (list k)))
(show (do ((k 0 (+ k 1)) (sum 0 (+ sum (car (vector-ref wide k))))) ((= k 4000000) sum)))
