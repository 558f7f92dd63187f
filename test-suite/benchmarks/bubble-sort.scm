;; Bubble sort of a vector of integers.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define (random-vector size)
  (let ((random (make-random 1))
        (v (make-vector size 0)))
    (do ((i 0 (+ i 1)))
        ((= i size) v)
      (vector-set! v i (random 100000)))))

(define (swap! v i j)
  (let ((saved (vector-ref v i)))
    (vector-set! v i (vector-ref v j))
    (vector-set! v j saved)))

(define (bubble-sort! v)
  (do ((end (- (vector-length v) 1) (- end 1)))
      ((<= end 0) v)
    (do ((i 0 (+ i 1)))
        ((= i end))
      (when (> (vector-ref v i) (vector-ref v (+ i 1)))
        (swap! v i (+ i 1))))))

(define (checksum v)
  (do ((i 0 (+ i 1))
       (sum 0 (modulo (+ (* sum 31) (vector-ref v i)) 1000000007)))
      ((= i (vector-length v)) sum)))

(define (run size)
  (checksum (bubble-sort! (random-vector size))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (run size)))
      ((= i count) (write result) (newline))))
