;; Under `(debug 3)` a tail call keeps its caller's frame, though a loop is still a loop.
;; stdin: 1000000
;; env: VIVACE_STACK=1M
;; native-stderr: in traced at
;; stderr: car: expected a pair, got 0
;; exit: 70
(declaim (notinline first-of))

(define (first-of x) (car x))

(define (traced n)
  (declare (optimize (debug 3)))
  (if (> n 0) (traced (- n 1)) (first-of (if (= n 0) n (list n)))))

(display (traced (read)))
