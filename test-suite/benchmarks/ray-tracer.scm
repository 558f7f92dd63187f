;; Renders reflecting spheres with shadows, using small immutable records as points.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme inexact) (scheme read) (scheme write))

(define-record-type point (make-point x y z) point? (x px) (y py) (z pz))

(define-record-type sphere
  (make-sphere centre radius colour shine)
  sphere?
  (centre centre)
  (radius radius)
  (colour colour)
  (shine shine))

(define (combine operator a b)
  (make-point (operator (px a) (px b)) (operator (py a) (py b)) (operator (pz a) (pz b))))

(define (add a b) (combine + a b))
(define (subtract a b) (combine - a b))
(define (scale k a) (make-point (* k (px a)) (* k (py a)) (* k (pz a))))
(define (dot a b) (+ (* (px a) (px b)) (* (py a) (py b)) (* (pz a) (pz b))))
(define (unit a) (scale (/ 1.0 (sqrt (dot a a))) a))

(define light (unit (make-point -1.0 3.0 -2.0)))
(define sky (make-point 0.2 0.3 0.5))

(define scene
  (cons (make-sphere (make-point 0.0 -1001.0 0.0) 1000.0 (make-point 0.8 0.8 0.8) 0.1)
        (map (lambda (n)
               (make-sphere (make-point (- (* 1.1 (remainder n 4)) 1.7) -0.5 (+ 3.0 (quotient n 4)))
                            0.5
                            (make-point (/ n 12.0) 0.5 (- 1.0 (/ n 12.0)))
                            0.4))
             '(0 1 2 3 4 5 6 7 8 9 10 11))))

;; How far along the ray the sphere lies, or #f.
(define (distance-to s origin direction)
  (let* ((offset (subtract (centre s) origin))
         (along (dot offset direction))
         (slack (- (+ (square along) (square (radius s))) (dot offset offset))))
    (and (> slack 0.0)
         (let ((distance (- along (sqrt slack))))
           (and (> distance 0.0001) distance)))))

(define (nearest origin direction)
  (let loop ((rest scene) (hit #f) (least 1e9))
    (if (null? rest)
        (values hit least)
        (let ((distance (distance-to (car rest) origin direction)))
          (if (and distance (< distance least))
              (loop (cdr rest) (car rest) distance)
              (loop (cdr rest) hit least))))))

(define (lighting place normal)
  (let-values (((blocker distance) (nearest place light)))
    (if blocker 0.1 (max 0.1 (dot normal light)))))

(define (trace origin direction bounces)
  (let-values (((hit distance) (nearest origin direction)))
    (if hit
        (let* ((place (add origin (scale distance direction)))
               (normal (unit (subtract place (centre hit))))
               (diffuse (scale (lighting place normal) (colour hit))))
          (if (= bounces 0)
              diffuse
              (let ((mirrored (subtract direction (scale (* 2.0 (dot direction normal)) normal))))
                (add diffuse (scale (shine hit) (trace place mirrored (- bounces 1)))))))
        sky)))

(define (render size)
  (let ((eye (make-point 0.0 0.5 0.0))
        (total 0))
    (do ((y 0 (+ y 1))) ((= y size) total)
      (do ((x 0 (+ x 1))) ((= x size))
        (let* ((direction (make-point (- (/ x (inexact size)) 0.5) (- 0.2 (/ y (inexact size))) 0.8))
               (pixel (trace eye (unit direction) 3)))
          (set! total (+ total (exact (round (* 85 (+ (px pixel) (py pixel) (pz pixel))))))))))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (render size)))
      ((= i count) (write result) (newline))))
