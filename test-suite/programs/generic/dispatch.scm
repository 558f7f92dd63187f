;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (vivace declare) (vivace generic) (expect))

;;; Built-in classes

(define-generic (class-of x))
(define-method (class-of x) 'any)
(define-method (class-of (x <number>)) 'number)
(define-method (class-of (x <integer>)) 'integer)
(define-method (class-of (x <flonum>)) 'flonum)
(define-method (class-of (x <string>)) 'string)
(define-method (class-of (x <symbol>)) 'symbol)
(define-method (class-of (x <char>)) 'char)
(define-method (class-of (x <pair>)) 'pair)
(define-method (class-of (x <null>)) 'null)
(define-method (class-of (x <vector>)) 'vector)
(define-method (class-of (x <procedure>)) 'procedure)

(define samples (list 1 (expt 2 70) 1.0 1/2 +i "s" 's #\c '(1) '() #(1) car #t))

(expect
 ((class-of 1) integer)
 ((class-of 2.0) flonum)
 ((map class-of samples)
  (integer integer flonum number number string symbol char pair null vector procedure any))
 ((map (lambda (x) (class-of x)) samples)
  (integer integer flonum number number string symbol char pair null vector procedure any)))

;;; Inheritance, several arguments, and `next-method`

(define-record-type body (make-body mass) body? (mass body-mass))
(define-record-type (ship body) (make-ship mass crew) ship? (crew ship-crew))
(define-record-type (tanker ship) (make-tanker mass crew) tanker?)
(define-record-type (rock body) (make-rock mass) rock?)

(define-generic (collide a b))
(define-method (collide (a body) (b body)) (list (+ (body-mass a) (body-mass b))))
(define-method (collide (a ship) (b body)) (cons 'dent (next-method)))
(define-method (collide (a ship) (b ship))
  (set! a 'changed)
  (cons 'crash (next-method)))
(define-method (collide (a tanker) (b rock))
  (let ((later (lambda () (next-method a (make-rock 100)))))
    (cons 'spill (later))))
(define-method (collide (a <number>) (b <any>)) (next-method))

(define bodies (list (make-body 1) (make-ship 2 0) (make-tanker 4 0) (make-rock 8)))
(define (collisions a) (map (lambda (b) (collide a b)) bodies))

(define (irritants thunk)
  (guard (error (#t (error-object-irritants error))) (thunk)))

(expect
 ((map collisions bodies)
  (((2) (3) (5) (9))
   ((dent 3) (crash dent 4) (crash dent 6) (dent 10))
   ((dent 5) (crash dent 6) (crash dent 8) (spill dent 104))
   ((9) (10) (12) (16))))
 ((collide (make-rock 1) 2) "collide: no applicable method for")
 ((irritants (lambda () (collide 'a "b"))) (a "b"))
 ((collide 1 2) "collide: no next method for")
 ((apply collide bodies) "collide: expected 2 arguments, got"))

;;; A subtype that is defined in a body

(define (collide-local)
  (define-record-type (comet rock) (make-comet mass) #f)
  (collide (make-tanker 1 0) (make-comet 2)))

;;; Operands are evaluated once and in order, and a method is called in tail position

(define-generic (count-down n marks))
(define-method (count-down (n <integer>) marks)
  (declare (fixnum n))
  (if (= n 0) marks (count-down (- n 1) marks)))

(define-generic (nothing))
(define-generic (constant))
(define-method (constant) 'found)

(expect
 ((collide-local) (spill dent 101))
 ((let* ((log '()) (note (lambda (x) (set! log (cons x log)) x)))
    (count-down (note 100000) (note 'b))
    log)
  (b 100000))
 ((constant) found)
 ((nothing) "nothing: no applicable method for"))

(report)
