;; Planets around a sun, by the leapfrog method.
(import (scheme base) (scheme inexact) (scheme write))

(define-record-type planet
  (make-planet x y vx vy mass)
  planet?
  (x planet-x set-planet-x!)
  (y planet-y set-planet-y!)
  (vx planet-vx set-planet-vx!)
  (vy planet-vy set-planet-vy!)
  (mass planet-mass))

(define (circular-orbit radius mass)
  (make-planet radius 0.0
               0 ;~ cause: 0 => 0.0
               (/ 1.0 (sqrt (abs radius)))
               mass))

(define planets
  (list (circular-orbit 0.39 0.055) (circular-orbit 0.72 0.82) (circular-orbit 1.52 0.11)))

(define (kick! planet dt)
  (let* ((x (planet-x planet))
         (y (planet-y planet))
         (distance (sqrt (+ (* x x) (* y y))))
         (pull (/ dt (* distance distance distance))))
    (set-planet-vx! planet (- (planet-vx planet) (* x pull)))
    (set-planet-vy! planet (- (planet-vy planet) (* y pull)))))

(define (drift! planet dt)
  (set-planet-x! planet (+ (planet-x planet) (* dt (planet-vx planet))))
  (set-planet-y! planet (+ (planet-y planet) (* dt (planet-vy planet)))))

(do ((step 0 (+ step 1)))
    ((>= step 2000))
  (for-each (lambda (planet) (kick! planet 0.001) (drift! planet 0.001)) planets))

(for-each (lambda (planet) (display (round (* 1000 (planet-x planet)))) (newline)) planets)
