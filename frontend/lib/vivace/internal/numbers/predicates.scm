;; Predicates on one number.

(define-inline (complex? x)
  (number? x))

(define-inline (rational? x)
  (if (%flonum? x) (flonum-finite? x) (real? x)))

(define-inline (integer? x)
  (or (exact-integer? x) (and (%flonum? x) (flonum-integer? x))))

;; Defines a predicate that holds when a part of the number is a flonum that satisfies `holds?`.
(define-syntax define-flonum-class
  (syntax-rules ()
    ((_ name holds?)
     (define-inline (name z)
       (cond ((%flonum? z) (holds? z))
             ((inexact-compnum? z) (let-parts ((x y z)) (either holds? x y)))
             (else (checked-number 'name z) #f))))))

(define-inline (flonum-infinite? x)
  (%fl= (%flabs x) +inf.0))

(define-flonum-class infinite? flonum-infinite?)
(define-flonum-class nan? flonum-nan?)

(define-inline (finite? z)
  (cond ((%flonum? z) (flonum-finite? z))
        ((inexact-compnum? z) (let-parts ((x y z)) (both flonum-finite? x y)))
        (else (checked-number 'finite? z) #t)))

;;; Sign

(define-inline (zero? z)
  (cond ((%fixnum? z) (%fx= z 0))
        ((%flonum? z) (%fl= z 0.0))
        (else (%cold) (other-zero? z))))

(define (other-zero? z)
  (and (inexact-compnum? (checked-number 'zero? z))
       (let-parts ((x y z)) (and (%fl= x 0.0) (%fl= y 0.0)))))

(define-inline (positive? x)
  (cond ((%fixnum? x) (%fx< 0 x))
        ((%flonum? x) (%fl< 0.0 x))
        (else (%cold) (not (rational-negative? 'positive? x)))))

(define-inline (negative? x)
  (cond ((%fixnum? x) (%fx< x 0))
        ((%flonum? x) (%fl< x 0.0))
        (else (%cold) (rational-negative? 'negative? x))))

(define (rational-negative? who x)
  (integer-negative? (rational-numerator (checked-real who x))))

;;; Parity

(define-inline (odd? n)
  (if (%fixnum? n)
      (%fx= (%fxand n 1) 1)
      (begin (%cold) (other-odd? 'odd? n))))

(define-inline (even? n)
  (if (%fixnum? n)
      (%fx= (%fxand n 1) 0)
      (begin (%cold) (not (other-odd? 'even? n)))))

(define (other-odd? who n)
  (if (%flonum? n)
      (not (flonum-integer? (%fl* (whole-flonum who n) 0.5)))
      (integer-odd? (whole-exact who n))))
