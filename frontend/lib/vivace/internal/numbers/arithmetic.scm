;; The arithmetic operators and comparisons, for any number of operands.

(define-folding + %+
  ((z) (checked-number '+ z))
  (() 0))

(define-folding * %*
  ((z) (checked-number '* z))
  (() 1))

;; Subtracting 0.0 from zero would not give -0.0.
(define-folding - %-
  ((z) (if (%flonum? z) (%flnegate z) (%- 0 z))))

(define-folding / %/
  ((z) (%/ 1 z)))

(define-chained = %=)
(define-chained < %<)
(define-chained > %>)
(define-chained <= %<=)
(define-chained >= %>=)

(define-syntax define-extremum
  (syntax-rules ()
    ((_ name beats? on-flonums)
     (begin
       (define-inline (binary x y)
         (let ((a (checked-real 'name x)) (b (checked-real 'name y)))
           (cond ((either %flonum? a b) (on-flonums (inexact a) (inexact b)))
                 ((beats? b a) b)
                 (else a))))
       (define-folding name binary
         ((x) (checked-real 'name x)))))))

(define-extremum max %> flonum-max)
(define-extremum min %< flonum-min)

(define-inline (abs x)
  (real-abs (checked-real 'abs x)))

(define-inline (square z)
  (%* z z))
