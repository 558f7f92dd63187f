;; Conversion between exact and inexact numbers, and rounding to an integer.

(define-inline (inexact? z)
  (or (%flonum? z) (inexact-compnum? (checked-number 'inexact? z))))

(define-inline (exact? z)
  (not (or (%flonum? z) (inexact-compnum? (checked-number 'exact? z)))))

;;; To inexact

;; Whether a flonum can hold the integer exactly, judging by its size alone.
(define-inline (fits-significand? n)
  (and (%fixnum? n) (%fl< (%flabs (%fixnum->flonum n)) 9007199254740992.0)))

(define (real->flonum x)
  (cond ((%flonum? x) x)
        ((%fixnum? x) (%fixnum->flonum x))
        ((%bignum? x) (scaled->flonum x 0))
        (else (ratnum->flonum x))))

(define (ratnum->flonum x)
  (let ((n (%ratnum-numerator x)) (d (%ratnum-denominator x)))
    (if (both fits-significand? n d)
        (%fl/ (%fixnum->flonum n) (%fixnum->flonum d))
        (%c-call "vv_ratio_to_double" (object object) double n d))))

;;; Rounding

(define-syntax define-rounding
  (syntax-rules ()
    ((_ name round-flonum round-ratnum)
     (define-inline (name x)
       (cond ((%flonum? x) (round-flonum x))
             ((%ratnum? x) (round-ratnum x))
             (else (checked-real 'name x)))))))

(define-rounding floor %flfloor ratnum-floor)
(define-rounding ceiling %flceiling ratnum-ceiling)
(define-rounding truncate %fltruncate ratnum-truncate)
(define-rounding round %flround ratnum-round)

;;; To exact

(define-inline (within-fixnums? x)
  (%fl< (%flabs x) (%fixnum->flonum (greatest-fixnum))))

;; The flonum has no fraction, but may be infinite or NaN.
(define-inline (flonum->integer x)
  (if (within-fixnums? x)
      (%flonum->fixnum x)
      (begin (%cold) (large-flonum->integer x))))

(define (large-flonum->integer x)
  (if (flonum-finite? x)
      (staged-integer "vv_stage_double" (double) x)
      (wrong-argument 'exact "a finite number" x)))

(define (flonum->rational x)
  (if (%fl< (%flfloor x) x)
      (let* ((places (%c-call "vv_double_places" (double) int x))
             (numerator (scale-flonum x places)))
        (%make-ratnum (flonum->integer numerator) (integer-power 2 places)))
      (flonum->integer x)))

(define-inline (number->exact z)
  (cond ((%flonum? z) (flonum->rational z))
        ((%compnum? z) (compnum->exact z))
        (else (checked-number 'exact z))))

(define (compnum->exact z)
  (let-parts ((x y z))
    (if (%flonum? x) (make-complex (flonum->rational x) (flonum->rational y)) z)))

(define-inline (rounded->exact x)
  (if (%flonum? x) (flonum->integer x) x))

(define-inline (flonum-floor->fixnum x)
  (let ((n (%flonum->fixnum x)))
    (if (%fl< x (%fixnum->flonum n)) (%fx- n 1) n)))

;; Processors convert by truncating, and many have no instruction that rounds to a flonum.
(define-syntax convert-rounded
  (syntax-rules ()
    ((_ round operand ->fixnum)
     (let ((x operand))
       (cond ((not (%flonum? x)) (round x))
             ((within-fixnums? x) (->fixnum x))
             (else (%cold) (flonum->integer (round x))))))))

(define (exact z)
  (number->exact z))

;; Straight after rounding, the result is known not to be a fraction.
(define-open-coded exact
  (syntax-rules (floor ceiling truncate round)
    ((_ (floor x)) (convert-rounded floor x flonum-floor->fixnum))
    ((_ (ceiling x)) (rounded->exact (ceiling x)))
    ((_ (truncate x)) (convert-rounded truncate x %flonum->fixnum))
    ((_ (round x)) (rounded->exact (round x)))
    ((_ z) (number->exact z))))
