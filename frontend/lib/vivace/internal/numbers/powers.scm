;; Roots and powers. A result is exact when the operands are and the true value is rational.

;;; Square roots

(define-inline (exact-integer-sqrt n)
  (if (and (exact-integer? n) (not (integer-negative? n)))
      (let ((root (integer-sqrt n)))
        (values root (if (%fixnum? n) (%fx- n (%fx* root root)) (%- n (%* root root)))))
      (wrong-argument 'exact-integer-sqrt "an exact integer that is not negative" n)))

(define-inline (sqrt z)
  (cond ((not (%flonum? z)) (other-sqrt z))
        ((%fl< z 0.0) (%cold) (%make-compnum 0.0 (%flsqrt (%flnegate z))))
        (else (%flsqrt z))))

(define (other-sqrt z)
  (cond ((%compnum? z) (or (exact-compnum-sqrt z) (inexact-compnum-sqrt z)))
        ((rational-negative? 'sqrt (checked-number 'sqrt z))
         (%cold)
         (make-complex 0 (rational-sqrt (%- 0 z))))
        (else (rational-sqrt z))))

;; Of an exact rational that is not negative.
(define (rational-sqrt x)
  (cond ((exact-sqrt x))
        ((fits-significand? x) (%flsqrt (%fixnum->flonum x)))
        (else (%c-call "vv_ratio_sqrt" (object object) double
                       (rational-numerator x) (rational-denominator x)))))

;; The exact- helpers give #f where the root is irrational.
(define (exact-sqrt x)
  (if (%fixnum? x)
      (let ((root (fixnum-sqrt x)))
        (and (%fx= (%fx* root root) x) root))
      (exact-root x 2)))

(define (exact-root x degree)
  (if (%ratnum? x)
      (let* ((n (exact-integer-root (%ratnum-numerator x) degree))
             (d (and n (exact-integer-root (%ratnum-denominator x) degree))))
        (and d (%make-ratnum n d)))
      (exact-integer-root x degree)))

(define (exact-integer-root n degree)
  (let ((root (integer-root n degree)))
    (and (%= (integer-power root degree) n) root)))

(define (exact-compnum-sqrt z)
  (let-parts ((x y z))
    (let* ((radius (and (not (%flonum? x)) (exact-sqrt (norm z))))
           (real-root (and radius (exact-sqrt (%/ (%+ radius x) 2)))))
      (and real-root (%make-compnum real-root (%/ y (%* 2 real-root)))))))

(define-complex-function complex-sqrt 'sqrt "vv_complex_sqrt")

;; The standard wants the root on the upper half of the imaginary axis, whatever the sign of zero.
(define (inexact-compnum-sqrt z)
  (let ((root (complex-sqrt z)))
    (let-parts ((x y root))
      (if (%fl= x 0.0) (%make-compnum x (%flabs y)) root))))

;;; Powers

(define-inline (expt base power)
  (cond ((not (exact-integer? power)) (fractional-power base power))
        ((%flonum? base) (flonum-power base power))
        ;; The optimizer folds a shift, so that a modulus such as (expt 2 64) is a constant.
        ((and (eq? base 2) (%<= 0 power) (%<= power 128)) (%arithmetic-shift 1 power))
        ((and (exact-integer? base) (not (integer-negative? power))) (integer-power base power))
        (else (other-power base power))))

;; The sign is set apart because a large odd power becomes even as a flonum.
(define (flonum-power base power)
  (if (eq? power 2)
      (%fl* base base)
      (let ((size (libm "pow" (%flabs base) (real->flonum power))))
        (if (integer-odd? power) (libm "copysign" size base) size))))

;; Any number but a flonum, to an exact integer power.
(define (other-power base power)
  (let ((count (integer-abs power)))
    (cond ((%compnum? base)
           (let ((result (compnum-power base count)))
             (if (integer-negative? power) (%/ 1 result) result)))
          ((and (eq? base 0) (integer-negative? power)) (division-by-zero 'expt 1))
          (else (let* ((base (checked-number 'expt base))
                       (n (integer-power (rational-numerator base) count))
                       (d (integer-power (rational-denominator base) count)))
                  (if (integer-negative? power) (make-rational d n) (make-rational n d)))))))

(define (compnum-power base power)
  (when (and (exact? base) (%< (max-bits) power) (not (unit? base)))
    (too-large 'expt))
  (let loop ((result 1) (factor base) (count power))
    (cond ((eq? count 0) result)
          ((integer-odd? count) (loop (%* result factor) factor (%- count 1)))
          (else (loop result (%* factor factor) (quotient count 2))))))

;; Whether the exact compnum is i or -i, the only ones whose powers stay small.
(define (unit? z)
  (and (eq? (%compnum-real z) 0) (eq? (norm z) 1)))

;; Any number to a flonum, ratnum or compnum power.
(define (fractional-power base power)
  (let ((base (checked-number 'expt base)) (power (checked-number 'expt power)))
    (cond ((either %compnum? base power) (complex-power base power))
          ((and (%ratnum? power) (not (%flonum? base)) (exact-power base power)))
          ((and (%< base 0) (not (and (%flonum? power) (%fl= power (%flfloor power)))))
           (%cold)
           (complex-power base power))
          (else (real-power base (inexact power))))))

(define (exact-power base power)
  (let* ((degree (%ratnum-denominator power))
         (root (cond ((eq? degree 2) (sqrt base))
                     ((and (%fixnum? degree) (%<= 0 base)) (exact-root base degree))
                     (else #f))))
    (and root (exact? root) (other-power root (%ratnum-numerator power)))))

;; An exact base may lie beyond the range of flonums while the result does not.
(define (real-power base power)
  (let ((x (inexact base)))
    (if (and (or (%bignum? base) (%ratnum? base)) (or (%fl= x +inf.0) (%fl= x 0.0)) (%< 0 base))
        (libm "exp" (%fl* power (rational-log base)))
        (libm "pow" x power))))

(define (complex-power base power)
  (cond ((not (zero? base)) (exp (%* power (natural-log base))))
        ((zero? power) 1.0)
        ((%< 0 (real-part power)) (if (both exact? base power) 0 0.0))
        (else (raise-error 'expt "zero has no such power" power))))
