;; The hooks behind the generic primitives, which have already checked the kinds of the operands.
;;
;; The compiler assumes that integers give an integer (except from division), that rationals give
;; a rational, that reals give a real, and that a flonum with any real gives a flonum.

;;; Arithmetic

;; Applies the operator for the higher of the two operands' kinds.
(define-syntax dispatch
  (syntax-rules ()
    ((_ a b on-integers on-rationals on-flonums on-inexact-compnums on-complex)
     (cond ((both exact-integer? a b) (on-integers a b))
           ((both %flonum? a b) (on-flonums a b))
           ((both inexact-compnum? a b) (on-inexact-compnums a b))
           ((either %compnum? a b) (on-complex a b))
           ((either %flonum? a b) (on-flonums (real->flonum a) (real->flonum b)))
           ((either %ratnum? a b) (on-rationals a b))
           (else (on-integers a b))))))

(define-shared (generic-add a b)
  (dispatch a b integer-add rational-add %fl+ inexact-compnum-add complex-add))

(define-shared (generic-subtract a b)
  (dispatch a b integer-subtract rational-subtract %fl- inexact-compnum-subtract complex-subtract))

(define-shared (generic-multiply a b)
  (dispatch a b integer-multiply rational-multiply %fl* inexact-compnum-multiply complex-multiply))

(define-shared (generic-divide a b)
  (if (eq? b 0)
      (division-by-zero '/ a)
      (dispatch a b integer-divide rational-divide %fl/ inexact-compnum-divide complex-divide)))

(define (division-by-zero who dividend)
  (raise-error who "division by zero" dividend 0))

(define (generic-inexact z)
  (if (%compnum? z) (->inexact-compnum z) (real->flonum z)))

;;; Integer division

(define-syntax define-division
  (syntax-rules ()
    ((_ name who on-integers on-flonums)
     (define (name n d)
       (cond ((or (eq? d 0) (and (%flonum? d) (%fl= d 0.0))) (division-by-zero who n))
             ((either %flonum? n d) (on-flonums (whole-flonum who n) (whole-flonum who d)))
             (else (on-integers (whole-exact who n) (whole-exact who d))))))))

(define-inline (whole-exact who x)
  (if (exact-integer? x) x (wrong-argument who "an integer" x)))

(define (whole-flonum who x)
  (if (and (%flonum? x) (flonum-integer? x))
      x
      (real->flonum (whole-exact who x))))

(define-division generic-quotient 'quotient integer-quotient flonum-quotient)
(define-division generic-remainder 'remainder integer-remainder flonum-remainder)
(define-division generic-modulo 'modulo integer-modulo flonum-modulo)

;;; Comparison

(define (generic-equal? a b)
  (cond ((both %fixnum? a b) (%fx= a b))
        ((both %flonum? a b) (%fl= a b))
        ((either %compnum? a b)
         (and (generic-equal? (real-part a) (real-part b))
              (generic-equal? (imag-part a) (imag-part b))))
        ((either %flonum? a b) (%fl= (inexact-order a b) 0.0))
        ;; An exact number has one form.
        (else (generic-eqv? a b))))

(define (generic-less? a b)
  (cond ((both %fixnum? a b) (%fx< a b))
        ((both %flonum? a b) (%fl< a b))
        ((either %flonum? a b) (%fl< (inexact-order a b) 0.0))
        (else (%fx< (exact-compare a b) 0))))

(define (generic-less-or-equal? a b)
  (cond ((both %fixnum? a b) (%fx<= a b))
        ((both %flonum? a b) (%fl<= a b))
        ((either %flonum? a b) (%fl<= (inexact-order a b) 0.0))
        (else (%fx<= (exact-compare a b) 0))))

;; A fixnum with the sign of a - b.
(define (exact-compare a b)
  (if (either %ratnum? a b) (rational-compare a b) (integer-compare a b)))

;; A flonum with the sign of a - b, or NaN if they are unordered. Just one of them is a flonum.
(define-shared (inexact-order a b)
  (if (%flonum? a) (%flnegate (mixed-order b a)) (mixed-order a b)))

;; The comparison is exact, so that it is transitive. Rounding keeps the order of numbers, so only
;; a tie after rounding needs a closer look.
(define (mixed-order q x)
  (let ((rounded (real->flonum q)))
    (cond ((not (%fl= rounded x)) (%fl- rounded x))
          ((%fixnum? q)
           (if (%fl<= (%flnegate (%fixnum->flonum (least-fixnum))) x)
               -1.0
               (%fixnum->flonum (%fx- q (%flonum->fixnum x)))))
          ((not (flonum-finite? x)) (%flnegate x))
          (else (let ((exact-x (if (%bignum? q) (large-flonum->integer x) (flonum->rational x))))
                  (%fixnum->flonum (exact-compare q exact-x)))))))

(define (generic-eqv? a b)
  (cond ((both %flonum? a b) (flonum-eqv? a b))
        ((both %bignum? a b) (eq? (integer-compare a b) 0))
        ((both %ratnum? a b)
         (and (eqv? (%ratnum-numerator a) (%ratnum-numerator b))
              (eqv? (%ratnum-denominator a) (%ratnum-denominator b))))
        ((both %compnum? a b)
         (and (eqv? (%compnum-real a) (%compnum-real b))
              (eqv? (%compnum-imaginary a) (%compnum-imaginary b))))
        (else #f)))
