;; The parts of flonums, predicates on them, and arithmetic.

;; Defines a procedure of flonums, named `who` in errors if that is given.
(define-syntax define-fl
  (syntax-rules ()
    ((_ (name parameter ...) body)
     (define-fl name (name parameter ...) body))
    ((_ who (name parameter ...) body)
     (define-inline (name parameter ...)
       (let ((parameter (checked-flonum 'who parameter)) ...)
         body)))))

;;; Parts

(define-inline (flonum z)
  (if (real? z) (inexact z) (begin (checked-number 'flonum z) +nan.0)))

(define-fl (fladjacent x toward) (libm "nextafter" x toward))
(define-fl (flcopysign x sign) (libm "copysign" x sign))
(define-fl (flsgn x) (flcopysign 1.0 x))
(define-fl (flsign-bit x) (if (%fl< (flsgn x) 0.0) 1 0))
(define-fl (flexponent x) (libm "logb" x))

(define (make-flonum x exponent)
  (let ((exponent (checked-integer 'make-flonum exponent)))
    (scale-flonum (checked-flonum 'make-flonum x)
                  (max (least-fixnum) (min exponent (greatest-fixnum))))))

(define-fl (flinteger-fraction x)
  (let ((whole (%fltruncate x)))
    (values whole (flcopysign (if (flinfinite? x) 0.0 (%fl- x whole)) x))))

(define (flinteger-exponent x)
  (cond ((not (flonum-finite? (checked-flonum 'flinteger-exponent x))) fl-integer-exponent-nan)
        ((%fl= x 0.0) fl-integer-exponent-zero)
        (else (%flonum->fixnum (flexponent x)))))

(define (flnormalized-fraction-exponent x)
  (if (and (flonum-finite? (checked-flonum 'flnormalized-fraction-exponent x)) (not (%fl= x 0.0)))
      (let ((exponent (%fx+ (flinteger-exponent x) 1)))
        (values (scale-flonum x (%fx- 0 exponent)) exponent))
      (values x 0)))

;;; Predicates

(define-inline (flonum? x) (%flonum? x))

(define-syntax define-fl-chained
  (syntax-rules ()
    ((_ (name a b) test)
     (begin (define-fl name (binary a b) test)
            (define-chained name binary)))))

(define-fl-chained (fl=? a b) (%fl= a b))
(define-fl-chained (fl<? a b) (%fl< a b))
(define-fl-chained (fl>? a b) (%fl< b a))
(define-fl-chained (fl<=? a b) (%fl<= a b))
(define-fl-chained (fl>=? a b) (%fl<= b a))

(define-fl (flunordered? a b) (either flonum-nan? a b))
(define-fl (flinteger? x) (flonum-integer? x))
(define-fl (flzero? x) (%fl= x 0.0))
(define-fl (flpositive? x) (%fl< 0.0 x))
(define-fl (flnegative? x) (%fl< x 0.0))
(define-fl (flodd? x) (odd? x))
(define-fl (fleven? x) (even? x))
(define-fl (flfinite? x) (flonum-finite? x))
(define-fl (flinfinite? x) (infinite? x))
(define-fl (flnan? x) (flonum-nan? x))
(define-fl (flnormalized? x) (and (%fl<= least-normal (%flabs x)) (flonum-finite? x)))
(define-fl (fldenormalized? x) (and (%fl< 0.0 (%flabs x)) (%fl< (%flabs x) least-normal)))

;;; Arithmetic

(define-syntax define-fl-folding
  (syntax-rules ()
    ((_ (name a b) result ((x) lone) identity ...)
     (begin (define-fl name (binary a b) result)
            (define-fl name (unary x) lone)
            (define-folding name binary
              ((x) (unary x))
              (() identity) ...)))))

(define-fl-folding (fl+ a b) (%fl+ a b) ((x) x) 0.0)
(define-fl-folding (fl* a b) (%fl* a b) ((x) x) 1.0)
(define-fl-folding (fl- a b) (%fl- a b) ((x) (%flnegate x)))
(define-fl-folding (fl/ a b) (%fl/ a b) ((x) (%fl/ 1.0 x)))

;; Like C's fmax and fmin, these pass over a NaN.
(define-fl-folding (flmax a b) (if (or (%fl< a b) (flonum-nan? a)) b a) ((x) x) -inf.0)
(define-fl-folding (flmin a b) (if (or (%fl< b a) (flonum-nan? a)) b a) ((x) x) +inf.0)

(define-fl (fl+* a b c) (%c-call "fma" (double double double) double a b c))
(define-fl (flabs x) (%flabs x))
(define-fl (flabsdiff a b) (%flabs (%fl- a b)))
(define-fl (flposdiff a b) (libm "fdim" a b))
(define-fl (flsquare x) (%fl* x x))
(define-fl (flsqrt x) (%flsqrt x))
(define-fl (flfloor x) (%flfloor x))
(define-fl (flceiling x) (%flceiling x))
(define-fl (flround x) (%flround x))
(define-fl (fltruncate x) (%fltruncate x))

(define (flnumerator x)
  (if (and (flonum-finite? (checked-flonum 'flnumerator x)) (not (flonum-integer? x)))
      (numerator x)
      x))

(define (fldenominator x)
  (cond ((flonum-finite? (checked-flonum 'fldenominator x)) (denominator x))
        ((flonum-nan? x) x)
        (else 1.0)))

(define-fl (flquotient n d) (%fltruncate (%fl/ n d)))
(define-fl (flremainder n d) (libm "fmod" n d))

(define-fl (flremquo n d)
  (values (libm "remainder" n d) (%c-call "vv_double_quotient_bits" (double double) int n d)))
