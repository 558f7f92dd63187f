;; Heat spreads over a metal plate from a hot spot. The result is drawn in characters.
(import (scheme base) (scheme write) (vivace array) (vivace declare))

(define rows 15)
(define columns 45)

;; Each inner cell takes the average of its four neighbours. The edges stay cold.
(define (relax! from to)
  (declare (type (simple-array single-float (* *)) from to) (:require no-boxing))
  (do ((i 1 (+ i 1))) ((>= i (- (array-dimension from 0) 1)))
    (do ((j 1 (+ j 1))) ((>= j (- (array-dimension from 1) 1)))
      (aset! to i j (* 0.25 (+ (aref from (- i 1) j) (aref from (+ i 1) j)
                               (aref from i (- j 1)) (aref from i (+ j 1))))))))

(define (draw plate)
  (do ((i 0 (+ i 1))) ((= i rows))
    (do ((j 0 (+ j 1))) ((= j columns))
      (write-char (aref " .:-=+*#%@" (exact (floor (* 9 (aref plate i j)))))))
    (newline)))

(let loop ((turn 0)
           (plate (make-array (list rows columns) 'single-float))
           (spare (make-array (list rows columns) 'single-float)))
  (do ((j 12 (+ j 1))) ((= j 24))
    (aset! plate 6 j 1.0))
  (cond ((< turn 500)
         (relax! plate spare)
         (loop (+ turn 1) spare plate))
        (else
         (draw plate)
         ;; One loop, with no array of squares.
         (display "energy: ")
         (display (round (array-fold + 0.0 (array-map square plate))))
         (newline))))
