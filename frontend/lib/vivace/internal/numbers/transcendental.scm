;; The exponential, the logarithm and the trigonometric functions. Results are always inexact.

;; Applies a function of complex.c to the number with the flonum parts `x` and `y`.
(define-syntax complex-libm
  (syntax-rules ()
    ((_ name x y)
     (let ((parts (%make-bytevector 16)))
       (%bytes-float-set! parts 0 64 x)
       (%bytes-float-set! parts 1 64 y)
       (%c-call name (bytes) void parts)
       (%make-compnum (%bytes-float-ref parts 0 64) (%bytes-float-ref parts 1 64))))))

;; Defines a helper that applies such a function to any number.
(define-syntax define-complex-function
  (syntax-rules ()
    ((_ name who c-name)
     (define (name z)
       (let ((z (checked-number who z)))
         (complex-libm c-name (inexact (real-part z)) (inexact (imag-part z))))))))

;;; Functions that are real on the reals

(define-syntax define-real-function
  (syntax-rules ()
    ((_ name who real-name complex-name)
     (begin
       (define-complex-function on-complex who complex-name)
       (define-inline (name z)
         (if (real? z) (libm real-name (inexact z)) (on-complex z)))))))

(define-real-function exp 'exp "exp" "vv_complex_exp")
(define-real-function sin 'sin "sin" "vv_complex_sin")
(define-real-function cos 'cos "cos" "vv_complex_cos")
(define-real-function tan 'tan "tan" "vv_complex_tan")
(define-real-function unary-atan 'atan "atan" "vv_complex_atan")

(define-inline (binary-atan y x)
  (libm "atan2" (inexact (checked-real 'atan y)) (inexact (checked-real 'atan x))))

(define atan
  (case-lambda
    ((z) (unary-atan z))
    ((y x) (binary-atan y x))))

(define-open-coded atan
  (syntax-rules ()
    ((_ z) (unary-atan z))
    ((_ y x) (binary-atan y x))))

;;; Functions that are real from -1 to 1

;; The standard's formulas put a real above 1 on the lower side of the branch cut, and one below -1
;; on the upper side. The C library reads the side from the sign of the zero.
(define-syntax define-arc-function
  (syntax-rules ()
    ((_ name real-name complex-name)
     (begin
       (define-complex-function on-complex 'name complex-name)
       (define (on-cut x)
         (on-complex (%make-compnum x (if (%fl< 0.0 x) -0.0 0.0))))
       (define-inline (name z)
         (if (real? z)
             (let ((x (inexact z)))
               (if (%fl< 1.0 (%flabs x))
                   (begin (%cold) (on-cut x))
                   (libm real-name x)))
             (on-complex z)))))))

(define-arc-function asin "asin" "vv_complex_asin")
(define-arc-function acos "acos" "vv_complex_acos")

;;; Logarithms

(define-inline (natural-log z)
  (cond ((not (real? z)) (complex-log z))
        ((%< z 0) (%cold) (negative-log z))
        ((%flonum? z) (libm "log" z))
        (else (rational-log z))))

(define-complex-function complex-log 'log "vv_complex_log")

(define (negative-log x)
  (%make-compnum (if (%flonum? x) (libm "log" (%flabs x)) (rational-log x)) 3.141592653589793))

;; The logarithm of the magnitude, which may lie beyond the range of flonums.
(define (rational-log x)
  (let ((rounded (%flabs (real->flonum x))))
    (cond ((%fixnum? x) (libm "log" rounded))
          ((and (%fl< 1e-300 rounded) (flonum-finite? rounded)) (libm "log" rounded))
          (else (%fl- (integer-log (rational-numerator x))
                      (integer-log (rational-denominator x)))))))

(define (integer-log n)
  (let ((scale (%fx- (magnitude-bits n) 1)))
    (%fl+ (libm "log" (%flabs (scaled->flonum n (%fx- 0 scale))))
          (%fl* (%fixnum->flonum scale) (libm "log" 2.0)))))

;; The common bases have functions of their own, which are exact for the powers of the base.
(define (log-in-base z base)
  (let ((x (if (real? z) (inexact z) +nan.0)))
    (cond ((not (and (%fl< 0.0 x) (flonum-finite? x))) (%/ (natural-log z) (natural-log base)))
          ((or (eqv? base 2) (eqv? base 2.0)) (libm "log2" x))
          ((or (eqv? base 10) (eqv? base 10.0)) (libm "log10" x))
          (else (%/ (libm "log" x) (natural-log base))))))

(define log
  (case-lambda
    ((z) (natural-log z))
    ((z base) (log-in-base z base))))

(define-open-coded log
  (syntax-rules ()
    ((_ z) (natural-log z))))
