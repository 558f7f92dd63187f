;; What an iteration or a call allocates is given back early only if nothing else can reach it.
;; stdin: 20
(import (scheme base) (scheme read) (scheme write))

(define (show value) (write value) (newline))
(define size (read))

(define (garbage fill) (vector-ref (make-vector size fill) 1))

;; A number is stored that is usually a word, and here is in the heap.
;; stdout: #(1152921504606846976 2.0e+300 1/3)
(define (scale-each! numbers)
  (do ((i 0 (+ i 1))) ((= i (vector-length numbers)))
    (vector-set! numbers i (* (garbage 2) (vector-ref numbers i)))))
(let ((numbers (vector 576460752303423488 1e300 1/6)))
  (scale-each! numbers)
  (garbage 0)
  (show numbers))

;; Such numbers go on to the next iteration.
;; stdout: (9223372036854775808 1.6e+301)
(show (do ((i 0 (+ i 1))
           (integer 576460752303423488 (* (garbage 2) integer))
           (flonum 1e300 (* (garbage 2) flonum)))
          ((= i 4) (list integer flonum))))

;; The receiver captures nothing, so only the suspension tells that the continuation may be kept.
;; stdout: 3
;; stdout: 3
(define saved #f)
(define (count-to limit)
  (do ((i 0 (+ i 1))) ((>= i limit) limit)
    (call/cc (lambda (k) (unless saved (set! saved k))))
    (garbage i)))
(define is-repeated #f)
(show (count-to (- size 17)))
(unless is-repeated
  (set! is-repeated #t)
  (saved 1))
