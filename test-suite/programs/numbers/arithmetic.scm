;; The operators, comparisons and predicates, on every kind of number.
;; stdout: failures: 0
(import (scheme base) (scheme inexact) (examples))

(define big (expt 10 30))

(examples (+ a b)
  (1 2 => 3) (1 2.5 => 3.5) (1/2 1/2 => 1) (1/6 1/10 => 4/15) (1/2 0.25 => 0.75) (1/3 2 => 7/3)
  (1152921504606846975 1 => 1152921504606846976) (18446744073709551615 1 => 18446744073709551616)
  (,big ,(- 5 big) => 5) (,big 1.0 => 1e30) (1+2i 3-2i => 4) (1+2i 0.5 => 1.5+2.0i)
  (1 1.0-0.0i => 2.0-0.0i) (1.0+2.0i 1.0-2.0i => 2.0+0.0i) (1 a raises) ("1" 1 raises))
(examples (- a b)
  (1 2 => -1) (1/2 1/2 => 0) (1/2 1/3 => 1/6) (1 1+i => -i) (1+i 1 => +i) (1+i +i => 1)
  (-1152921504606846976 1 => -1152921504606846977) (18446744073709551616 1 => 18446744073709551615)
  (0 ,big => -1000000000000000000000000000000) (3.0+4.0i 1.0+1.0i => 2.0+3.0i))
(examples (* a b)
  (0 1.5 => 0.0) (0 ,big => 0) (0 1/2 => 0) (2/3 3/2 => 1) (-2/3 9/4 => -3/2) (+i +i => -1)
  (4294967296 -4294967296 => -18446744073709551616) (0 1+i => 0)
  (2 +inf.0+1.0i => +inf.0+2.0i) (1.0+2.0i 3.0+4.0i => -5.0+10.0i) (1+2i 3.0+4.0i => -5.0+10.0i))
(examples (/ a b)
  (6 3 => 2) (6 -4 => -3/2) (0 5 => 0) (1/2 -1/4 => -2) (1 0.0 => +inf.0) (-1 0.0 => -inf.0)
  (0.0 0.0 => +nan.0) (-1152921504606846976 -1 => 1152921504606846976) (,big ,(* 3 big) => 1/3)
  (1 +i => -i) (4+2i 2 => 2+i) (1e300+1e300i 1e300+1e300i => 1.0+0.0i) (1.0 +2i => 0.0-0.5i)
  (1 0 raises) (1.5 0 raises) (1/2 0 raises) (+i 0 raises))
(examples (- a) (0 => 0) (0.0 => -0.0) (3/2+i => -3/2-i) (0.0+0.0i => -0.0-0.0i) (a raises))
(examples (/ a) (3 => 1/3) (-0.0 => -inf.0) (0 raises))
(examples (+ a) (-0.0 => -0.0) (a raises))
(examples (- a b c d) (10 1 2 3 => 4))
(examples + (=> 0) (1 2 3 4 5 => 15) (,@(make-list 100000 2) => 200000))
(examples * (=> 1) (2 3 4 => 24) (a raises))
(examples / (3 4 5 => 3/20) (raises))

(examples (< a b c) (1 2 3 => #t) (1 1 2 => #f) (1 3 2 => #f) (2 1 a raises) (1 2 +i raises))
(examples (>= a b c) (2 2 1.0 => #t) (2 1 +nan.0 => #f))
(examples (= a b)
  (1 1.0 => #t) (1/2 0.5 => #t) (1/3 ,(inexact 1/3) => #f) (1 1.0+0.0i => #t) (1+i 1.0+1.0i => #t)
  (9007199254740993 9007199254740992.0 => #f) (,big 1e30 => #f) (,(expt 10 400) +inf.0 => #f))

;; In strictly rising order, with exact neighbours of flonums that they round to.
(define rising
  (list -inf.0 (- (expt 10 400)) -1e30 (- big) -1152921504606846977 -1152921504606846976.0 -1/3 0
        (expt 10 -400) 5e-324 (inexact 1/3) 1/3 1 9007199254740992.0 9007199254740993
        1152921504606846975 1152921504606846976.0 1152921504606846977 big (+ big 1/2) 1e30
        (expt 10 400) +inf.0))
(define (rank x) (- (length (memv x rising))))
(law ((a rising) (b rising))
  (let ((i (rank a)) (j (rank b)))
    (equal? (list (< a b) (<= a b) (= a b) (>= a b) (> a b))
            (list (< i j) (<= i j) (= i j) (>= i j) (> i j)))))

(examples (eqv? a b)
  (,big ,(expt 100 15) => #t) (,big ,(- big) => #f) (1/2 ,(/ 2 4) => #t) (1/2 0.5 => #f)
  (1e100 ,(* 0.5 2e100) => #t) (1+i ,(+ 1 +i) => #t) (1.0+0.0i 1.0-0.0i => #f))

(examples (max a b)
  (3 4 => 4) (4 3.9 => 4.0) (1/2 1/3 => 1/2) (,big 1 => ,big) (1 +nan.0 => +nan.0)
  (+nan.0 1 => +nan.0) (1 +i raises))
(examples (min a b c) (3 1 2 => 1) (3 1 2.0 => 1.0))
(examples max (1 => 1) (a raises) (,@(make-list 100000 2) 3 => 3))
(examples (abs x)
  (-7 => 7) (-0.0 => 0.0) (-1/2 => 1/2) (-1152921504606846976 => 1152921504606846976) (+i raises))
(examples (square z) (-3 => 9) (1/2 => 1/4) (1+i => +2i))

(examples (integer? x) (3 => #t) (3.0 => #t) (3.5 => #f) (1e300 => #t) (+inf.0 => #f) (a => #f))
(examples (rational? x) (1/2 => #t) (0.5 => #t) (+nan.0 => #f) (+i => #f) (a => #f))
(examples (exact? z) (1 => #t) (1.0 => #f) (+i => #t) (+1.0i => #f) (a raises))
(examples (inexact? z) (1/2 => #f) (1.0 => #t) (+1.0i => #t) (a raises))
(examples (finite? z) (,(expt 10 400) => #t) (+nan.0 => #f) (3.0+inf.0i => #f) (a raises))
(examples (infinite? z) (-inf.0 => #t) (+nan.0 => #f) (3.0+inf.0i => #t) (3 => #f))
(examples (nan? z) (+nan.0 => #t) (+nan.0+5.0i => #t) (1+2i => #f) (a raises))
(examples (zero? z) (0 => #t) (-0.0 => #t) (0.0+0.0i => #t) (+i => #f) (,big => #f) (a raises))
(examples (positive? x) (0 => #f) (1/2 => #t) (,big => #t) (,(- big) => #f) (+i raises))
(examples (negative? x) (-0.0 => #f) (-1/2 => #t) (,(- big) => #t) (a raises))
(examples (odd? n) (-1 => #t) (3.0 => #t) (1e300 => #f) (,(- -1 big) => #t) (0.5 raises))
(examples (even? n) (0 => #t) (-3.0 => #f) (,big => #t) (1/2 raises) (+inf.0 raises))

(finish)
