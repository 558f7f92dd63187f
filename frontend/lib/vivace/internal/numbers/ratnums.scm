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
  (if (and (both %fixnum? n d) (%fx< 0 d) (%fx= (%fxremainder n d) 0))
      (%fxquotient n d)
      (let ((common (integer-gcd n d)))
        (make-rational (divide-out n common) (divide-out d common)))))

;; a/b + c/d.
(define (add-fractions a b c d)
  (let* ((common (integer-gcd b d))
         (b-alone (divide-out b common))
         (sum (integer-add (integer-multiply a (divide-out d common))
                           (integer-multiply c b-alone)))
         (cancelled (if (eq? common 1) 1 (integer-gcd sum common))))
    (make-rational (divide-out sum cancelled)
                   (integer-multiply b-alone (divide-out d cancelled)))))

;; a/b * c/d.
(define (multiply-fractions a b c d)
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

(define-shared (rational-compare x y)
  (integer-compare (integer-multiply (rational-numerator x) (rational-denominator y))
                   (integer-multiply (rational-numerator y) (rational-denominator x))))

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
