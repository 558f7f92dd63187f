;; The largest singular value of a matrix given by a formula, by the power method.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme inexact) (scheme read) (scheme write))

(define (entry i j)
  (/ 1.0 (+ (quotient (* (+ i j) (+ i j 1)) 2) i 1)))

(define (transposed-entry i j)
  (entry j i))

(define (sum-below n term)
  (do ((i 0 (+ i 1))
       (sum 0.0 (+ sum (term i))))
      ((= i n) sum)))

(define (multiply matrix v)
  (let* ((n (vector-length v))
         (product (make-vector n 0.0)))
    (do ((i 0 (+ i 1)))
        ((= i n) product)
      (vector-set! product i (sum-below n (lambda (j) (* (matrix i j) (vector-ref v j))))))))

(define (dot u v)
  (sum-below (vector-length u) (lambda (i) (* (vector-ref u i) (vector-ref v i)))))

(define (spectral-norm size)
  (let loop ((u (make-vector size 1.0)) (rounds 20))
    (let ((v (multiply transposed-entry (multiply entry u))))
      (if (= rounds 1)
          (exact (round (* 1e9 (sqrt (/ (dot u v) (dot u u))))))
          (loop v (- rounds 1))))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (spectral-norm size)))
      ((= i count) (write result) (newline))))
