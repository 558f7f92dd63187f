;; Follows the logistic map from many starting points. Each is independent of the others.
(import (scheme base) (scheme read) (scheme write) (vivace array))

(define (orbit start)
  (do ((step 0 (+ step 1))
       (x start (* 3.7 x (- 1.0 x))))
      ((= step 500) x)))

(let* ((count (read))
       (size (read))
       (starts (make-array size 'double-float)))
  (do ((i 0 (+ i 1))) ((= i size))
    (aset! starts i (/ (+ i 1.0) (+ size 2))))
  (do ((turn 0 (+ turn 1))
       (points starts (array-map orbit points)))
      ((= turn count) (display (exact (floor (array-fold + 0.0 points))))))
  (newline))
