;; Numbers from input could be of any kind. Slots that will probably get floats hold them unboxed all
;; the same, and still keep any other number.
;; stdin: 3 0.5 1+2i 1/3
;; mir: ramp has make-guessed-doubles
;; mir: move! has hole?
;; mir: weigh has fl*
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define size (read))
(define half (read))
(define complex (read))
(define third (read))

(define (show value)
  (write value)
  (newline))

(define (churn)
  (do ((i 0 (+ i 1)) (kept '() (cons (make-vector 9 i) kept))) ((= i 2000) (length kept))))

(define (ramp n step)
  (%never-inline)
  (let ((v (make-vector (+ n 1) 0)))
    (do ((i 1 (+ i 1))) ((= i n) v)
      (vector-set! v i (+ (vector-ref v (- i 1)) (* 2.0 step))))))

;; stdout: #(0 1.0 2.0 0)
(show (ramp size half))
;; stdout: #(0 2.0+4.0i 4.0+8.0i 0)
(let ((v (ramp size complex)))
  (churn)
  (show v))

;; Holes move with their elements, whatever each side has made of its spare field.
;; stdout: (#(1.0 2.0 0) #(0 0 2.0+4.0i 0) #(2.0+4.0i 4.0+8.0i 0 0) #(0 0 1.0 0))
(let ((plain (ramp size half))
      (mixed (ramp size complex))
      (shifted (ramp size complex))
      (other (ramp size half)))
  (vector-copy! mixed 1 mixed 0 2)
  (vector-copy! shifted 0 shifted 1)
  (vector-copy! other 1 plain 0 2)
  (churn)
  (show (list (vector-copy plain 1) mixed shifted other)))

(define-record-type particle
  (make-particle name x speed)
  particle?
  (name name)
  (x x set-x!)
  (speed speed))

(define (move! p time)
  (%never-inline)
  (set-x! p (+ (x p) (* (speed p) time)))
  (list (name p) (x p) (speed p)))

;; stdout: (a 1.5 3.0)
(show (move! (make-particle 'a 0 (* size 1.0)) half))
;; stdout: (b 2.5+5.0i 0.5+1.0i)
;; stdout: (c 0 0)
;; stdout: (d +nan.0 3.0)
(let ((p (make-particle 'b (* complex 1.0) (* complex 0.5))))
  (churn)
  (show (move! p size))
  (show (move! (make-particle 'c 0 0) third))
  (show (move! (make-particle 'd +nan.0 (* size 1.0)) size)))

;; stdout: #(1.5 0.5+1.0i)
(let ((pair (vector (* half size 1.0) 0)))
  (vector-set! pair 1 (* complex 0.5))
  (churn)
  (show pair))

;; With no float in the program, input that meets more input may still be floats.
(define (weigh items weight)
  (%never-inline)
  (do ((rest items (cdr rest)) (total 0 (+ total (* weight (car rest))))) ((null? rest) total)))

;; stdout: (1.75 10/9)
(show (list (weigh (list half size) half) (weigh (list third size) third)))
