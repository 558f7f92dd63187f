;; Exact rationals. The arithmetic follows Knuth (TAOCP 4.5.1), who takes the greatest common
;; divisors of the small numbers that go in rather than of the large ones that come out.

(define-inline (rational-numerator x)
  (if (%ratnum? x) (%ratnum-numerator x) x))

(define-inline (rational-denominator x)
  (if (%ratnum? x) (%ratnum-denominator x) 1))

;; The operands have no common factor, and `d` is not zero.
(define (make-rational n d)
  (cond ((eq? d 1) n)
        ((integer-negative? d) (make-rational (%- 0 n) (%- 0 d)))
        (else (%make-ratnum n d))))

(define (divide-out n factor)
  (if (eq? factor 1) n (integer-quotient n factor)))

(define (integer-divide n d)
  (let ((common (integer-gcd n d)))
    (make-rational (divide-out n common) (divide-out d common))))

;; a/b + c/d.
(define (add-fractions a b c d)
  (let* ((common (integer-gcd b d))
         (b-alone (divide-out b common))
         (sum (%+ (%* a (divide-out d common)) (%* c b-alone)))
         (cancelled (if (eq? common 1) 1 (integer-gcd sum common))))
    (make-rational (divide-out sum cancelled) (%* b-alone (divide-out d cancelled)))))

;; a/b * c/d.
(define (multiply-fractions a b c d)
  (let ((a-with-d (integer-gcd a d)) (b-with-c (integer-gcd b c)))
    (make-rational (%* (divide-out a a-with-d) (divide-out c b-with-c))
                   (%* (divide-out b b-with-c) (divide-out d a-with-d)))))

(define (rational-add x y)
  (add-fractions (rational-numerator x) (rational-denominator x)
                 (rational-numerator y) (rational-denominator y)))

(define (rational-subtract x y)
  (add-fractions (rational-numerator x) (rational-denominator x)
                 (%- 0 (rational-numerator y)) (rational-denominator y)))

(define (rational-multiply x y)
  (multiply-fractions (rational-numerator x) (rational-denominator x)
                      (rational-numerator y) (rational-denominator y)))

(define (rational-divide x y)
  (multiply-fractions (rational-numerator x) (rational-denominator x)
                      (rational-denominator y) (rational-numerator y)))

(define (rational-compare x y)
  (integer-compare (%* (rational-numerator x) (rational-denominator y))
                   (%* (rational-numerator y) (rational-denominator x))))

;;; Rounding

(define (ratnum-truncate x)
  (integer-quotient (%ratnum-numerator x) (%ratnum-denominator x)))

(define (ratnum-floor x)
  (%- (ratnum-truncate x) (if (integer-negative? (%ratnum-numerator x)) 1 0)))

(define (ratnum-ceiling x)
  (%+ (ratnum-floor x) 1))

(define (ratnum-round x)
  (let* ((below (ratnum-floor x))
         (d (%ratnum-denominator x))
         (order (integer-compare (%* 2 (integer-modulo (%ratnum-numerator x) d)) d)))
    (if (or (eq? order 1) (and (eq? order 0) (integer-odd? below)))
        (%+ below 1)
        below)))
