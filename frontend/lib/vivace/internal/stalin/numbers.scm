;; Stalin's arithmetic, which makes no fractions and no complex numbers.

(define-syntax real-operand
  (syntax-rules ()
    ((_ who x) (inexact (checked-real 'who x)))))

(define-syntax divide
  (syntax-rules ()
    ((_ x y) (%/ (inexact x) (inexact y)))))

(define-folding / divide
  ((x) (divide 1.0 x)))

(define-inline (sqrt x) (%flsqrt (real-operand sqrt x)))
(define-inline (log x) (libm "log" (real-operand log x)))
(define-inline (asin x) (libm "asin" (real-operand asin x)))
(define-inline (acos x) (libm "acos" (real-operand acos x)))

(define-inline (expt base power)
  (cond ((not (exact-integer? power))
         (libm "pow" (real-operand expt base) (real-operand expt power)))
        ((not (exact-integer? base)) (standard-expt (real-operand expt base) power))
        ((or (%<= 0 power) (eq? base 1) (eq? base -1)) (integer-power base (abs power)))
        (else (standard-expt (inexact base) power))))

(define (inexact->exact x)
  (exact (truncate x)))

(define-open-coded inexact->exact
  (syntax-rules (floor)
    ((_ (floor x)) (exact (floor x)))
    ((_ x) (exact (truncate x)))))

(define-inline (<< n count) (arithmetic-shift n count))
(define-inline (>> n count) (arithmetic-shift n (%- 0 count)))

;; It also tells whether what C returned is null. A null string or port arrives as #f.
(define-inline (zero? x)
  (if (number? x) (standard-zero? x) (null-reference? x)))

(define (null-reference? x)
  (cond ((not x) #t)
        ((pointer? x) (null-pointer? x))
        ((or (string? x) (port? x)) #f)
        (else (wrong-argument 'zero? "a number, pointer, string or port" x))))
