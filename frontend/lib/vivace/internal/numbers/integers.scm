;; Exact integers. The bignum- procedures accept fixnums too, but always pay for a call to C.

(define-inline (least-fixnum)
  (%fxshift-left -1 (%fx- (%fixnum-bits) 1)))

(define-inline (greatest-fixnum)
  (%fxxor (least-fixnum) -1))

(define-inline (integer-negative? n)
  (if (%fixnum? n) (%fx< n 0) (%bignum-negative? n)))

(define-inline (integer-odd? n)
  (if (%fixnum? n)
      (%fx= (%fxand n 1) 1)
      (%c-call "vv_bignum_is_odd" (object) bool n)))

(define-inline (limb-count n)
  (if (%fixnum? n) 1 (%bignum-length n)))

(define (magnitude-bits n)
  (%c-call "vv_integer_bits" (object) int n))

;; -1, 0 or 1 as `a` is below, equal to or above `b`.
(define (integer-compare a b)
  (%c-call "vv_integer_compare" (object object) int a b))

;; The flonum nearest to n * 2^scale.
(define (scaled->flonum n scale)
  (%c-call "vv_integer_to_double" (object int) double n scale))

;;; Size

;; The largest integer takes 512 MiB, or 32 MiB on a 32-bit target, where a count of bits must
;; still be a fixnum. GMP aborts when it cannot get memory, so sizes are checked before it runs.
(define-inline (max-bits)
  (%fxshift-left 1 (if (%fx= (%fixnum-bits) 30) 28 32)))

(define-inline (max-limbs)
  (%fxquotient (max-bits) (if (%fx= (%fixnum-bits) 30) 32 64)))

(define (too-large who)
  (raise-error who "the result is too large to represent"))

;; Runs a function of gmp_staged.c, and moves its result to the heap.
(define-syntax staged-integer
  (syntax-rules ()
    ((_ name (type ...) operand ...)
     (take-staged (%c-call name (type ...) int operand ...)))))

(define-shared (take-staged length)
  (%c-call "vv_take_staged" (object) integer (%make-bignum length)))

;;; Arithmetic

(define-inline (make-sum-room a b)
  (let ((a-length (limb-count a)) (b-length (limb-count b)))
    (%make-bignum (%fx+ (if (%fx< a-length b-length) b-length a-length) 1))))

(define (bignum-add a b)
  (%c-call "vv_integer_add" (object object object) integer (make-sum-room a b) a b))

(define (bignum-subtract a b)
  (%c-call "vv_integer_subtract" (object object object) integer (make-sum-room a b) a b))

(define (bignum-multiply a b)
  (let ((length (%fx+ (limb-count a) (limb-count b))))
    (if (%fx< (max-limbs) length)
        (too-large '*)
        (%c-call "vv_integer_multiply" (object object object) integer (%make-bignum length) a b))))

(define-syntax define-integer-operator
  (syntax-rules ()
    ((_ name overflows? on-fixnums on-bignums)
     (define-shared (name a b)
       (if (and (both %fixnum? a b) (not (overflows? a b)))
           (on-fixnums a b)
           (on-bignums a b))))))

(define-integer-operator integer-add %fx+-overflows? %fx+ bignum-add)
(define-integer-operator integer-subtract %fx--overflows? %fx- bignum-subtract)
(define-integer-operator integer-multiply %fx*-overflows? %fx* bignum-multiply)

(define (integer-negate n)
  (integer-subtract 0 n))

(define (integer-abs n)
  (if (integer-negative? n) (integer-negate n) n))

;; Whether n * 2^count is a fixnum, for fixnums of which the count is not negative.
(define-inline (fits-shifted? n count)
  (and (%fx< count (%fixnum-bits))
       (%fx= (%fxshift-right (%fxshift-left n count) count) n)))

;; n * 2^count, rounded down. The count is a fixnum of either sign.
(define (shift-left who n count)
  (if (%fx< (%fx- (max-bits) (magnitude-bits n)) count)
      (if (eq? n 0) 0 (too-large who))
      (staged-integer "vv_stage_shift" (object int) n count)))

;;; Division, by anything but zero

(define (integer-quotient n d)
  (cond ((%bignum? d) (staged-integer "vv_stage_quotient" (object object) n d))
        ((eq? d -1) (integer-negate n))
        ((%fixnum? n) (%fxquotient n d))
        (else (%c-call "vv_quotient_by_fixnum" (object object int) integer
                       (%make-bignum (%bignum-length n)) n d))))

(define (integer-remainder n d)
  (if (%fixnum? d)
      (remainder-by-fixnum n d)
      (staged-integer "vv_stage_remainder" (object object) n d)))

(define (remainder-by-fixnum n d)
  (cond ((eq? d -1) 0)
        ((%fixnum? n) (%fxremainder n d))
        (else (%c-call "vv_remainder_by_fixnum" (object int) int n d))))

(define (integer-modulo n d)
  (let ((rest (integer-remainder n d)))
    (cond ((or (eq? rest 0) (eq? (integer-negative? rest) (integer-negative? d))) rest)
          ((%fixnum? d) (%fx+ rest d))
          (else (bignum-add rest d)))))

(define-shared (integer-gcd a b)
  (cond ((small-divisor? b) (gcd-with-fixnum a b))
        ((small-divisor? a) (gcd-with-fixnum b a))
        ((eq? b 0) (integer-abs a))
        (else (staged-integer "vv_stage_gcd" (object object) a b))))

;; Whether every divisor of `n` is a fixnum.
(define (small-divisor? n)
  (and (%fixnum? n) (not (eq? n 0)) (not (eq? n (least-fixnum)))))

(define (gcd-with-fixnum n d)
  (%c-call "vv_fixnum_gcd" (int int) int (if (%fixnum? n) n (remainder-by-fixnum n d)) d))

(define (integer-lcm a b)
  (if (or (eq? a 0) (eq? b 0))
      0
      (integer-abs (integer-multiply a (integer-quotient b (integer-gcd a b))))))

;;; Powers and roots

;; The power is an exact integer that is not negative.
(define-shared (integer-power base power)
  (if (both %fixnum? base power)
      (fixnum-power base power)
      (bignum-power base power)))

;; Keeps result * factor^count equal to base^power, and gives up at the first overflow.
(define (fixnum-power base power)
  (let loop ((result 1) (factor base) (count power))
    (cond ((%fx= count 0) result)
          ((integer-odd? count)
           (if (%fx*-overflows? result factor)
               (bignum-power base power)
               (loop (%fx* result factor) factor (%fx- count 1))))
          ((%fx*-overflows? factor factor) (bignum-power base power))
          (else (loop result (%fx* factor factor) (%fxshift-right count 1))))))

(define (bignum-power base power)
  (cond ((eq? power 0) 1)
        ((or (eq? base 0) (eq? base 1)) base)
        ((eq? base -1) (if (integer-odd? power) -1 1))
        ((and (%fixnum? power) (%fx<= power (%fxquotient (max-bits) (magnitude-bits base))))
         (staged-integer "vv_stage_power" (object int) base power))
        (else (too-large 'expt))))

;; Roots round down, and are of integers that are not negative.
(define (integer-root n degree)
  (staged-integer "vv_stage_root" (object int) n degree))

(define-inline (integer-sqrt n)
  (if (%fixnum? n) (fixnum-sqrt n) (integer-root n 2)))

;; Rounding can make the estimate too large by one, but never too small.
(define (fixnum-sqrt n)
  (let ((estimate (%flonum->fixnum (%flsqrt (%fixnum->flonum n)))))
    (if (or (%fx*-overflows? estimate estimate) (%fx< n (%fx* estimate estimate)))
        (%fx- estimate 1)
        estimate)))
