;; Numerical calculus with higher-order procedures: closures that take and return floats.
;; Input: a repeat count, then INTERVALS.

(import (scheme base) (scheme inexact) (scheme read) (scheme write))

(define (simpson f a b intervals)
  (let ((h (/ (- b a) intervals)))
    (do ((i 0 (+ i 1))
         (sum 0.0 (let ((x (+ a (* i h))))
                    (+ sum (f x) (* 4.0 (f (+ x (* 0.5 h)))) (f (+ x h))))))
        ((= i intervals) (* sum (/ h 6.0))))))

(define (integrate-square f intervals)
  (simpson (lambda (x) (simpson (lambda (y) (f x y)) 0.0 1.0 intervals)) 0.0 1.0 intervals))

(define (derivative f)
  (let ((dx 1e-4))
    (lambda (x) (/ (- (f (+ x dx)) (f (- x dx))) (* 2.0 dx)))))

;; The area of the surface z = (height x y) over the unit square.
(define (surface-area height intervals)
  (integrate-square (lambda (x y)
                      (let ((along-x ((derivative (lambda (t) (height t y))) x))
                            (along-y ((derivative (lambda (t) (height x t))) y)))
                        (sqrt (+ 1.0 (square along-x) (square along-y)))))
                    intervals))

(define (saddle x y)
  (- (* x x) (* y y)))

(define (hill x y)
  (/ 1.0 (+ 1.0 (* x x) (* y y))))

(define (run intervals)
  (map (lambda (height) (exact (round (* 1e8 (surface-area height intervals)))))
       (list saddle hill)))

(let* ((count (read))
       (intervals (read)))
  (do ((i 0 (+ i 1))
       (result #f (run intervals)))
      ((= i count) (write result) (newline))))
