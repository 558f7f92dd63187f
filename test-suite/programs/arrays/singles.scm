;; A declared single float is rounded where it is bound, and so is an operation on singles alone.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme inexact) (srfi 4) (vivace array) (vivace declare) (expect))

(define (product x y)
  (declare (single-float x y))
  (* x y))

(define (absorbed big small)
  (declare (single-float big small))
  (let ((sum (+ big small)))
    (- sum big)))

(define (with-double x y)
  (declare (single-float x))
  (* x y))

(define (through-library x)
  (declare (single-float x))
  (list (sqrt x) (* (- x) (abs x)) (* x (sqrt x)) (sin x)))

(define (total numbers)
  (declare (type (simple-array single-float (*)) numbers))
  (let ((sum 0.0))
    (declare (single-float sum))
    (do ((i 0 (+ i 1))) ((= i (f32vector-length numbers)) sum)
      (set! sum (+ sum (f32vector-ref numbers i))))))

(define (corner-square table)
  (declare (type (simple-array single-float (* *)) table))
  (* (aref table 0 0) (aref table 0 0)))

(define (cell table i j)
  (declare (type (simple-array double-float (2 3)) table))
  (aref table i j))

;; Each of these is exact, so it is the same whether or not the processor fuses it.
(define (multiply-add x y z)
  (declare (double-float x y z) (optimize float-contract))
  (+ (* x y) z))

(define (unfused x y z)
  (declare (double-float x y z))
  (+ (* x y) z))

(expect
 ((the single-float 0.1) 0.10000000149011612)
 ((the single-float 1e300) +inf.0)
 ((product 0.1 0.1) 0.010000000707805157)
 ((absorbed 16777216.0 1.0) 0.0)
 ((with-double 0.1 0.1) 0.010000000149011612)
 ((through-library 0.1)
  (0.3162277638912201 -0.010000000707805157 0.03162277862429619 0.0998334214091301))
 ((total (f32vector 16777216.0 1.0 1.0)) 16777216.0)
 ((corner-square (make-array '(1 1) 'single-float 0.1)) 0.010000000707805157)
 ((let ((undeclared (f32vector 0.1))) (* (aref undeclared 0) (aref undeclared 0)))
  0.010000000298023226)
 ((cell (make-array '(2 3) 'double-float 1.5) 1 2) 1.5)
 ((map (lambda (table) (guard (error (#t 'refused)) (cell table 0 0)))
       (list (make-array '(3 2) 'double-float) (make-array '(2 3) 'single-float)
             (make-array '(2 3 1) 'double-float) (make-array 6 'double-float)))
  (refused refused refused refused))
 ((multiply-add 1.5 4.0 0.25) 6.25)
 ((unfused 0.1 10.0 -1.0) 0.0))

(report)
