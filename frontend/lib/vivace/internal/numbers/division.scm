;; Integer division, divisors and fractions.

(define-inline (truncate-quotient n d)
  (quotient n d))

(define-inline (truncate-remainder n d)
  (remainder n d))

(define-inline (floor-remainder n d)
  (modulo n d))

(define-inline (floor-quotient n d)
  (let ((truncated (quotient n d)))
    (if (or (eq? (%< n 0) (%< d 0)) (%= (remainder n d) 0))
        truncated
        (%- truncated 1))))

;; For two bignums, multiplying back is cheaper than dividing again.
(define-syntax define-division-pair
  (syntax-rules ()
    ((_ name find-quotient find-remainder)
     (define-inline (name n d)
       (let ((q (find-quotient n d)))
         (values q (if (both %bignum? n d) (%- n (%* q d)) (find-remainder n d))))))))

(define-division-pair truncate/ quotient remainder)
(define-division-pair floor/ floor-quotient modulo)

;;; Divisors

(define-syntax define-divisor-operator
  (syntax-rules ()
    ((_ name on-integers identity)
     (begin
       (define-inline (binary a b)
         (let ((result (on-integers (whole->exact 'name a) (whole->exact 'name b))))
           (if (either %flonum? a b) (inexact result) result)))
       (define-folding name binary
         ((n) (binary n identity))
         (() identity))))))

(define-inline (whole->exact who n)
  (if (%flonum? n) (whole-flonum->exact who n) (whole-exact who n)))

(define (whole-flonum->exact who n)
  (flonum->integer (whole-flonum who n)))

(define-divisor-operator gcd integer-gcd 0)
(define-divisor-operator lcm integer-lcm 1)

;;; Fractions

(define-syntax define-fraction-part
  (syntax-rules ()
    ((_ name part)
     (define-inline (name x)
       (cond ((not (rational? x)) (wrong-argument 'name "a rational number" x))
             ((%flonum? x) (inexact (part (flonum->rational x))))
             (else (part (checked-real 'name x))))))))

(define-fraction-part numerator rational-numerator)
(define-fraction-part denominator rational-denominator)

(define (rationalize x tolerance)
  (let ((x (checked-real 'rationalize x))
        (tolerance (real-abs (checked-real 'rationalize tolerance))))
    (cond ((not (either %flonum? x tolerance))
           (simplest-between (%- x tolerance) (%+ x tolerance)))
          ((both finite? x tolerance) (inexact (rationalize (exact x) (exact tolerance))))
          ;; An infinite tolerance reaches zero, and no finite one reaches back from an infinity.
          ((finite? x) (if (nan? tolerance) +nan.0 0.0))
          (else (if (finite? tolerance) x +nan.0)))))

;; The rational with the least denominator and numerator in a closed interval, found by following
;; the continued fractions of its ends until they part.
(define (simplest-between low high)
  (cond ((%< high 0) (%- 0 (simplest-between (%- 0 high) (%- 0 low))))
        ((%<= low 0) 0)
        ((%<= (ceiling low) high) (ceiling low))
        (else (let ((whole (floor low)))
                (%+ whole (%/ 1 (simplest-between (%/ 1 (%- high whole))
                                                  (%/ 1 (%- low whole)))))))))
