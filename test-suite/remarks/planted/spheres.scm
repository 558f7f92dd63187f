;; Casts rays at a sphere, and sums how brightly each hit is lit.
(import (scheme base) (scheme inexact) (scheme write))

(define radius 1.0)
(define depth 3.0)

;; The distance along the ray with the direction (dx, dy, 1), or zero for a miss.
(define (hit dx dy)
  (let* ((a (+ (* dx dx) (* dy dy) 1.0))
         (c (- (* depth depth) (* radius radius)))
         (discriminant (- (* depth depth) (* a c))))
    (if (< discriminant 0.0)
        0.0
        (let ((root (sqrt discriminant))) ;~ cause: (sqrt discriminant) => (sqrt (abs discriminant))
          (/ (- depth root) a)))))

(define (brightness dx dy)
  (let ((distance (hit dx dy)))
    (* distance (+ (* 0.3 distance dx) (* 0.5 distance dy) (* 0.8 (- depth distance))))))

(define (render size)
  (let rows ((y 0) (sum 0.0))
    (if (>= y size)
        sum
        (let columns ((x 0) (sum sum))
          (if (>= x size)
              (rows (+ y 1) sum)
              (columns (+ x 1)
                       (+ sum (brightness (- (/ (inexact x) size) 0.5)
                                          (- (/ (inexact y) size) 0.5)))))))))

(display (round (render 100)))
(newline)
