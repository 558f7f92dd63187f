;; Flonums stay unboxed in variables, arguments and results.
;; stdin: 2 1000000
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (show value) (write value) (newline))
(define two (read))
(define million (read))

;; mir: norm has (v0: double, v1: double) -> double
;; stdout: 6.25
(define (norm x y)
  (%never-inline)
  (+ (* x x) (* y y)))
(show (norm 1.5 (if (eqv? two 2) 2.0 0.0)))

;; A cycle of tail calls agrees on its result, and takes no stack.
;; mir: halve has -> double
;; mir: halve has tail-call double
;; mir: halve lacks self-tag
;; env: VIVACE_STACK=1M
;; stdout: 1.5
(define (halve n x)
  (%never-inline)
  (if (= n 0) x (double (- n 1) (/ x 2.0) 'unused)))
(define (double n x unused)
  (%never-inline)
  (if (= n 0) x (halve (- n 1) (* x 2.0))))
(show (halve million 1.5))

;; More words and doubles than there are registers trade places in each tail call.
;; stdout: ((b c d e f g h i j k a) (2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 1.0e+300 1.0))
(define (rotate n a b c d e f g h i j k p q r s t u v w x y)
  (%never-inline)
  (if (= n 0)
      (list (list a b c d e f g h i j k) (list p q r s t u v w x y))
      (pass-on q r s t u v w x y p (- n 1) b c d e f g h i j k a)))
(define (pass-on p q r s t u v w x y n a b c d e f g h i j k)
  (%never-inline)
  (rotate n a b c d e f g h i j k p q r s t u v w x y))
(show (rotate (- million 99) 'a 'b 'c 'd 'e 'f 'g 'h 'i 'j 'k
              1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 1e300))

;; A loop that starts exact and turns inexact.
;; stdout: (0 1.0)
(define (add-halves n)
  (%never-inline)
  (do ((i 0 (+ i 1)) (sum 0 (+ sum 0.5))) ((= i n) sum)))
(show (list (add-halves (- two 2)) (add-halves two)))

;; A comparison does not round the integer.
;; stdout: (#f #t #f)
(define (compare integer flonum)
  (%never-inline)
  (list (= integer flonum) (> integer flonum) (< integer (- flonum (/ flonum 0.0) -inf.0))))
(show (compare (+ (expt two 53) 1) 9007199254740992.0))

;; A saved frame keeps its doubles, whether or not they can tag themselves.
;; stdout: (3.0e+300 -0.0 0.5)
(define (reenter large zero)
  (let* ((again #f)
         (returns 0)
         (factor (call/cc (lambda (k) (set! again k) 1.0))))
    (set! returns (+ returns 1))
    (if (< returns 3)
        (again (+ factor 1.0))
        (list (* large factor) (* zero factor) (/ 1.5 factor)))))
(show (reenter (if (eqv? two 2) 1e300 1.0) (if (eqv? two 2) -0.0 1.0)))
