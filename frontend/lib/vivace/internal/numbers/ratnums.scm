;; Exact rationals. The arithmetic follows Knuth (TAOCP 4.5.1), who takes the greatest common
;; divisors of the small numbers that go in rather than of the large ones that come out.

(define-inline (rational-numerator x)
  (if (%ratnum? x) (%ratnum-numerator x) x))

(define-inline (rational-denominator x)
  (if (%ratnum? x) (%ratnum-denominator x) 1))

;; The operands have no common factor, and `d` is not zero.
(define-shared (make-rational n d)
  (cond ((eq? d 1) n)
        ((integer-negative? d) (make-rational (integer-negate n) (integer-negate d)))
        (else (%make-ratnum n d))))

(define-shared (divide-out n factor)
  (if (eq? factor 1) n (integer-quotient n factor)))

(define-shared (integer-divide n d)
  (cond ((not (and (both %fixnum? n d) (%fx< 0 d)))
         (let ((common (integer-gcd n d)))
           (make-rational (divide-out n common) (divide-out d common))))
        ((%fx= (%fxremainder n d) 0) (%fxquotient n d))
        (else (fixnum-divide n d))))

;; `d` is positive.
(define-shared (fixnum-divide n d)
  (let ((common (%c-call "vv_fixnum_gcd" (int int) int n d)))
    (if (%fx= common d)
        (%fxquotient n d)
        (%make-ratnum (%fxquotient n common) (%fxquotient d common)))))

;; Whether the terms are so short that a sum of two products of them is a fixnum.
(define-syntax short-terms?
  (syntax-rules ()
    ((_ term ...)
     (let ((limit (%fxshift-left 1 (%fx- (%fxquotient (%fixnum-bits) 2) 1))))
       (and (and (%fixnum? term) (%fx< (%fx- 0 limit) term) (%fx< term limit)) ...)))))

;; a/b + c/d.
(define-shared (add-fractions a b c d)
  (if (short-terms? a b c d)
      (fixnum-divide (%fx+ (%fx* a d) (%fx* c b)) (%fx* b d))
      (add-long-fractions a b c d)))

(define (add-long-fractions a b c d)
  (let* ((common (integer-gcd b d))
         (b-alone (divide-out b common))
         (sum (integer-add (integer-multiply a (divide-out d common))
                           (integer-multiply c b-alone)))
         (cancelled (if (eq? common 1) 1 (integer-gcd sum common))))
    (make-rational (divide-out sum cancelled)
                   (integer-multiply b-alone (divide-out d cancelled)))))

;; a/b * c/d.
(define-shared (multiply-fractions a b c d)
  (if (and (short-terms? a b c d) (%fx< 0 d))
      (fixnum-divide (%fx* a c) (%fx* b d))
      (multiply-long-fractions a b c d)))

(define (multiply-long-fractions a b c d)
  (let ((a-with-d (integer-gcd a d)) (b-with-c (integer-gcd b c)))
    (make-rational (integer-multiply (divide-out a a-with-d) (divide-out c b-with-c))
                   (integer-multiply (divide-out b b-with-c) (divide-out d a-with-d)))))

(define-shared (rational-add x y)
  (add-fractions (rational-numerator x) (rational-denominator x)
                 (rational-numerator y) (rational-denominator y)))

(define-shared (rational-subtract x y)
  (add-fractions (rational-numerator x) (rational-denominator x)
                 (integer-negate (rational-numerator y)) (rational-denominator y)))

(define-shared (rational-multiply x y)
  (multiply-fractions (rational-numerator x) (rational-denominator x)
                      (rational-numerator y) (rational-denominator y)))

(define-shared (rational-divide x y)
  (multiply-fractions (rational-numerator x) (rational-denominator x)
                      (rational-denominator y) (rational-numerator y)))

;; A fixnum with the sign of x - y.
(define (rational-compare x y)
  (let ((a (rational-numerator x)) (b (rational-denominator x))
        (c (rational-numerator y)) (d (rational-denominator y)))
    (if (short-terms? a b c d)
        (%fx- (%fx* a d) (%fx* c b))
        (integer-compare (integer-multiply a d) (integer-multiply c b)))))

;;; Rounding

(define (ratnum-truncate x)
  (integer-quotient (%ratnum-numerator x) (%ratnum-denominator x)))

(define (ratnum-floor x)
  (integer-subtract (ratnum-truncate x) (if (integer-negative? (%ratnum-numerator x)) 1 0)))

(define (ratnum-ceiling x)
  (integer-add (ratnum-floor x) 1))

(define (ratnum-round x)
  (let* ((below (ratnum-floor x))
         (d (%ratnum-denominator x))
         (order (integer-compare (integer-multiply 2 (integer-modulo (%ratnum-numerator x) d)) d)))
    (if (or (eq? order 1) (and (eq? order 0) (integer-odd? below)))
        (integer-add below 1)
        below)))
