;; Operations on flonums alone.

(define-inline (flonum-nan? x)
  (not (%fl= x x)))

(define-inline (flonum-finite? x)
  (%fl< (%flabs x) +inf.0))

;; An infinity fails because its difference from itself is NaN.
(define-inline (flonum-integer? x)
  (%fl= (%fl- x (%flfloor x)) 0.0))

;; x * 2^scale.
(define (scale-flonum x scale)
  (%c-call "vv_double_scale" (double int) double x scale))

;; The reciprocal tells the two zeros apart.
(define (flonum-eqv? a b)
  (cond ((flonum-nan? a) (flonum-nan? b))
        ((%fl= a 0.0) (and (%fl= b 0.0) (%fl= (%fl/ 1.0 a) (%fl/ 1.0 b))))
        (else (%fl= a b))))

;; Both give NaN if either argument is NaN.
(define-inline (flonum-max a b)
  (if (or (%fl< a b) (flonum-nan? b)) b a))

(define-inline (flonum-min a b)
  (if (or (%fl< b a) (flonum-nan? b)) b a))

;; Division of flonums that are integers. Adding zero keeps the result from being -0.0.
(define (flonum-remainder n d)
  (%fl+ (libm "fmod" n d) 0.0))

(define (flonum-quotient n d)
  (%fl+ (%flround (%fl/ (%fl- n (flonum-remainder n d)) d)) 0.0))

(define (flonum-modulo n d)
  (let ((rest (flonum-remainder n d)))
    (if (%fl< (%fl* rest d) 0.0) (%fl+ rest d) rest)))
