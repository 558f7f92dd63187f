;; Integer division, divisors, fractions, rounding and exactness.
;; stdout: failures: 0
(import (scheme base) (examples))

(examples (floor/ n d)
  (5 2 => 2 1) (-5 2 => -3 1) (5 -2 => -3 -1) (-5 -2 => 2 -1) (0 -2 => 0 0) (-5.0 2 => -3.0 1.0)
  (1 0 raises))
(examples (truncate/ n d) (-5 2 => -2 -1) (5 -2 => -2 1) (-5.0 -2 => 2.0 -1.0))
(examples (quotient n d)
  (-1152921504606846976 -1 => 1152921504606846976) (-1152921504606846976 1152921504606846976 => -1)
  (1 0 raises) (1.0 0.0 raises) (1.5 1 raises) (1/2 1 raises) (+inf.0 1 raises))
(examples (modulo n d) (1e22 7 => 4.0) (13 -4.0 => -3.0) (-4.0 2 => 0.0) (1 0 raises))

;; The integers around each power of two at which a representation changes.
(define edges
  (apply append '(1 -1 6 -35)
         (map (lambda (bits)
                (let ((p (expt 2 bits))) (list (- p 1) p (- p) (- -1 p))))
              '(29 32 60 64 128))))

(define (divides-properly? divide n d sign-source)
  (let-values (((q r) (divide n d)))
    (and (eqv? n (+ (* q d) r)) (< (abs r) (abs d)) (>= (* r sign-source) 0))))

(law ((n edges) (d edges)) (divides-properly? floor/ n d d))
(law ((n edges) (d edges)) (divides-properly? truncate/ n d n))
(law ((n edges) (d edges)) (eqv? (modulo n d) (- n (* d (floor (/ n d))))))
(law ((n edges) (d edges)) (eqv? (remainder n d) (- n (* d (truncate (/ n d))))))
(law ((a edges) (b edges)) (eqv? (* (gcd a b) (lcm a b)) (abs (* a b))))
(law ((a edges) (b edges)) (eqv? (+ (/ 1 a) (/ 1 b)) (/ (+ a b) (* a b))))

(examples (gcd a b)
  (32 -36 => 4) (0 0 => 0) (0 -5 => 5) (32.0 -36 => 4.0) (1/2 2 raises) (0.5 2 raises)
  (-1152921504606846976 0 => 1152921504606846976) (0 ,(- (expt 10 30)) => ,(expt 10 30))
  (,(expt 6 50) ,(expt 10 40) => ,(expt 2 40)))
(examples gcd (=> 0) (-4 => 4) (12 18 8 => 2))
(examples lcm (=> 1) (-4 => 4) (32 -36 => 288) (32.0 -36 => 288.0) (0 5 => 0) (2 3 4 => 12))

(examples (numerator x) (6/4 => 3) (-5 => -5) (5.5 => 11.0) (+inf.0 raises) (+i raises))
(examples (denominator x) (6/4 => 2) (0 => 1) (5.5 => 2.0) (5.0 => 1.0))
(examples (rationalize x y)
  (,(exact .3) 1/10 => 1/3) (.3 1/10 => ,(/ 1.0 3)) (-3/10 -1/10 => -1/3) (1/4 1/2 => 0)
  (7/3 0 => 7/3) (22/7 1 => 3) (3 +inf.0 => 0.0) (+inf.0 3 => +inf.0) (+inf.0 +inf.0 => +nan.0))

(examples (lambda (x) (values (floor x) (ceiling x) (truncate x) (round x)))
  (7/2 => 3 4 3 4) (-5/2 => -3 -2 -2 -2) (-7/10 => -1 0 0 -1) (7 => 7 7 7 7)
  (-0.5 => -1.0 -0.0 -0.0 -0.0) (2.5 => 2.0 3.0 2.0 2.0) (+i raises))
(examples (lambda (x) (exact (round x)))
  (2.5 => 2) (7/2 => 4) (1e20 => 100000000000000000000) (+inf.0 raises) (+nan.0 raises))

(examples (exact z)
  (-0.0 => 0) (-0.375 => -3/8) (0.1 => 3602879701896397/36028797018963968)
  (5e-324 => ,(expt 2 -1074)) (-1152921504606846976.0 => -1152921504606846976)
  (1.5+0.0i => 3/2) (1.5+2.0i => 3/2+2i) (-inf.0 raises) (+nan.0 raises) (a raises))

;; Ties go to even, and the least excess breaks a tie.
(examples (inexact z)
  (1/3 => 0.3333333333333333) (1/2+i => 0.5+1.0i) (9007199254740993 => 9007199254740992.0)
  (,(+ (expt 2 200) (expt 2 147)) => ,(expt 2.0 200))
  (,(+ (expt 2 200) (expt 2 147) 1) => ,(+ (expt 2.0 200) (expt 2.0 148)))
  (,(+ 1 (expt 2 -53)) => 1.0) (,(+ 1 (expt 2 -53) (expt 3 -500)) => 1.0000000000000002)
  (,(/ (+ (expt 10 400) 1) (expt 10 399)) => 10.0)
  (,(expt 2 -1075) => 0.0) (,(* -3 (expt 2 -1076)) => -5e-324) (,(* 3 (expt 2 -1075)) => 1e-323)
  (,(- (expt 2 1024) (expt 2 970) 1) => 1.7976931348623157e308)
  (,(- (expt 2 970) (expt 2 1024)) => -inf.0))

(finish)
