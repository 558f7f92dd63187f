;; Slow on purpose: `vivace explain` shows how the symbol `sold` makes the sum generic.
;; stdout: 2497.5
(import (scheme base) (scheme write))

(define prices (make-vector 1000 2.5))

(define (total count)
  (do ((i 0 (+ i 1)) (sum 0.0 (+ sum (vector-ref prices i))))
      ((= i count) sum)))

(define (sell-out! i) (vector-set! prices i 'sold))

(sell-out! 999)
(write (total 999))
(newline)
