;; Scales, squares and sums an array of doubles, written as three passes.
(import (scheme base) (scheme read) (scheme write) (vivace array))

(define (energy samples gain)
  (let* ((scaled (array-map (lambda (x) (+ (* gain x) 1.0)) samples))
         (squared (array-map (lambda (x) (* x x)) scaled)))
    (array-fold + 0.0 squared)))

(let* ((count (read))
       (size (read))
       (samples (make-array size 'double-float)))
  (do ((i 0 (+ i 1))) ((= i size))
    (aset! samples i (/ (modulo i 100) 128.0)))
  (do ((turn 0 (+ turn 1))
       (total 0.0 (+ total (energy samples (inexact turn)))))
      ((= turn count) (display (exact (floor total)))))
  (newline))
