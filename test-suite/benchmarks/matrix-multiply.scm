;; Products of square float matrices, stored as vectors of rows.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (build-vector size element)
  (let ((v (make-vector size)))
    (do ((i 0 (+ i 1)))
        ((= i size) v)
      (vector-set! v i (element i)))))

(define (build-matrix size element)
  (build-vector size (lambda (i) (build-vector size (lambda (j) (element i j))))))

(define (matrix-ref m i j)
  (vector-ref (vector-ref m i) j))

(define (multiply a b)
  (let ((size (vector-length a)))
    (build-matrix size
                  (lambda (i j)
                    (do ((k 0 (+ k 1))
                         (sum 0.0 (+ sum (* (matrix-ref a i k) (matrix-ref b k j)))))
                        ((= k size) sum))))))

(define (trace m)
  (do ((i 0 (+ i 1))
       (sum 0.0 (+ sum (matrix-ref m i i))))
      ((= i (vector-length m)) sum)))

(define (run size)
  (let ((a (build-matrix size (lambda (i j) (/ (inexact (- i j)) size))))
        (b (build-matrix size (lambda (i j) (/ 1.0 (+ i j 1))))))
    (exact (round (* 1000 (trace (multiply (multiply a b) a)))))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (run size)))
      ((= i count) (write result) (newline))))
