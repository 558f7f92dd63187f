;; Differentiates a formula. Generic procedures choose on the classes of all their arguments, so
;; each rule of simplification is a method of its own.
;; stdout: (* (+ (* x x) (* 3 x)) (+ x 1))
;; stdout: (+ (* (+ (+ x x) 3) (+ x 1)) (+ (* x x) (* 3 x)))
(import (scheme base) (scheme write) (vivace generic))

(define-record-type operation #f operation? (sign sign) (left left) (right right))
(define-record-type (sum operation) (make-sum sign left right) sum?)
(define-record-type (product operation) (make-product sign left right) product?)

(define-generic (add a b))
(define-method (add a b) (make-sum '+ a b))
(define-method (add (a <number>) b) (if (zero? a) b (next-method)))
(define-method (add a (b <number>)) (if (zero? b) a (next-method)))
(define-method (add (a <number>) (b <number>)) (+ a b))

(define-generic (multiply a b))
(define-method (multiply a b) (make-product '* a b))
(define-method (multiply (a <number>) b) (case a ((0) 0) ((1) b) (else (next-method))))
(define-method (multiply a (b <number>)) (multiply b a))
(define-method (multiply (a <number>) (b <number>)) (* a b))

(define-generic (derivative formula variable))
(define-method (derivative (n <number>) variable) 0)
(define-method (derivative (name <symbol>) variable) (if (eq? name variable) 1 0))
(define-method (derivative (f sum) variable)
  (add (derivative (left f) variable) (derivative (right f) variable)))
(define-method (derivative (f product) variable)
  (add (multiply (derivative (left f) variable) (right f))
       (multiply (left f) (derivative (right f) variable))))

(define-generic (->list formula))
(define-method (->list atom) atom)
(define-method (->list (f operation)) (list (sign f) (->list (left f)) (->list (right f))))

(let ((formula (multiply (add (multiply 'x 'x) (multiply 'x 3)) (add 'x 1))))
  (for-each (lambda (f) (write (->list f)) (newline))
            (list formula (derivative formula 'x))))
