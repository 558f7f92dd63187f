;; The elementary and special functions, from the C library.

(define-syntax define-from-libm
  (syntax-rules ()
    ((_ (name c-name) ...)
     (begin (define-fl (name x) (libm c-name x)) ...))))

(define-from-libm
  (flexp "exp") (flexp2 "exp2") (flexp-1 "expm1") (flcbrt "cbrt")
  (fllog "log") (fllog1+ "log1p") (fllog2 "log2") (fllog10 "log10")
  (flsin "sin") (flcos "cos") (fltan "tan") (flasin "asin") (flacos "acos")
  (flsinh "sinh") (flcosh "cosh") (fltanh "tanh")
  (flasinh "asinh") (flacosh "acosh") (flatanh "atanh")
  (flgamma "tgamma") (flerf "erf") (flerfc "erfc"))

(define-fl (flhypot x y) (libm "hypot" x y))
(define-fl (flexpt base power) (libm "pow" base power))

(define flatan
  (case-lambda
    ((x) (libm "atan" (checked-flonum 'flatan x)))
    ((y x) (libm "atan2" (checked-flonum 'flatan y) (checked-flonum 'flatan x)))))

(define (make-fllog-base base)
  (cond ((not (and (%flonum? base) (%fl< 1.0 base)))
         (wrong-argument 'make-fllog-base "an inexact real above 1" base))
        ((%fl= base 2.0) fllog2)
        ((%fl= base 10.0) fllog10)
        (else (lambda (x) (%fl/ (fllog x) (fllog base))))))

;; The logarithm of the magnitude of the gamma function, and its sign, which alternates between
;; the negative integers.
(define-fl (flloggamma x)
  (values (libm "lgamma" x)
          (cond ((%fl= x 0.0) (flsgn x))
                ((and (%fl< x 0.0) (%fl< (%flfloor x) x) (odd? (%flfloor x))) -1.0)
                (else 1.0))))

;; The C library takes time in proportion to the order, which must also fit its int.
(define max-bessel-order 100000000)

(define-syntax define-bessel
  (syntax-rules ()
    ((_ name c-name)
     (define (name order x)
       (if (<= (abs (checked-integer 'name order)) max-bessel-order)
           (%c-call c-name (int double) double order (checked-flonum 'name x))
           (out-of-range 'name order))))))

(define-bessel flfirst-bessel "vv_first_bessel")
(define-bessel flsecond-bessel "vv_second_bessel")
