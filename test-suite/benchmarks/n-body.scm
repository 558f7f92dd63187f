;; Gravity among a star and its planets: float arithmetic on mutable records.
;; Input: a repeat count, then PLANETS and STEPS.

(import (scheme base) (scheme inexact) (scheme read) (scheme write))

(define-record-type body
  (make-body mass x y z vx vy vz)
  body?
  (mass mass)
  (x x set-x!) (y y set-y!) (z z set-z!)
  (vx vx set-vx!) (vy vy set-vy!) (vz vz set-vz!))

;; The nth planet starts on a nearly circular orbit, slightly tilted.
(define (make-planet n)
  (let* ((radius (expt 1.7 n))
         (speed (sqrt (/ 1.0 radius))))
    (make-body (/ 0.001 n) radius 0.0 (* 0.02 n) 0.0 speed (* 0.01 speed))))

(define (make-system planets)
  (do ((n planets (- n 1))
       (bodies '() (cons (make-planet n) bodies)))
      ((= n 0) (cons (make-body 1.0 0.0 0.0 0.0 0.0 0.0 0.0) bodies))))

(define (for-each-two proc items)
  (unless (null? items)
    (for-each (lambda (other) (proc (car items) other)) (cdr items))
    (for-each-two proc (cdr items))))

(define (norm dx dy dz)
  (sqrt (+ (* dx dx) (* dy dy) (* dz dz))))

(define (push! b dx dy dz scale)
  (set-vx! b (+ (vx b) (* dx scale)))
  (set-vy! b (+ (vy b) (* dy scale)))
  (set-vz! b (+ (vz b) (* dz scale))))

(define (attract! a b dt)
  (let* ((dx (- (x b) (x a)))
         (dy (- (y b) (y a)))
         (dz (- (z b) (z a)))
         (distance (norm dx dy dz))
         (pull (/ dt (* distance distance distance))))
    (push! a dx dy dz (* (mass b) pull))
    (push! b dx dy dz (- (* (mass a) pull)))))

(define (drift! b dt)
  (set-x! b (+ (x b) (* dt (vx b))))
  (set-y! b (+ (y b) (* dt (vy b))))
  (set-z! b (+ (z b) (* dt (vz b)))))

(define (energy bodies)
  (let ((total 0.0))
    (for-each (lambda (b)
                (set! total (+ total (* 0.5 (mass b) (square (norm (vx b) (vy b) (vz b)))))))
              bodies)
    (for-each-two (lambda (a b)
                    (let ((distance (norm (- (x a) (x b)) (- (y a) (y b)) (- (z a) (z b)))))
                      (set! total (- total (/ (* (mass a) (mass b)) distance)))))
                  bodies)
    total))

(define (simulate planets steps)
  (let ((bodies (make-system planets))
        (dt 0.01))
    (do ((step 0 (+ step 1)))
        ((= step steps) (exact (round (* 1e10 (energy bodies)))))
      (for-each-two (lambda (a b) (attract! a b dt)) bodies)
      (for-each (lambda (b) (drift! b dt)) bodies))))

(let* ((count (read))
       (planets (read))
       (steps (read)))
  (do ((i 0 (+ i 1))
       (result #f (simulate planets steps)))
      ((= i count) (write result) (newline))))
