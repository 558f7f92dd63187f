;; Stalin's extensions to R4RS.
;; args: first "second one"
;; flags: -I lib
;; stdin: (Mixed CASE)
;; stdout: checked
;; exit: 42
(include "expect")
(include "expect.sc")

;;; Letter case
(DEFINE (Twice X) (* 2 x))
(expect (twice 4) 8)
(expect (eq? 'Hello 'hELLO) #t)
(expect (read) '(mixed case))

;;; Loose bodies and bindings
(define (nothing))
(define later)
(set! later (let (a (b 2)) (set! a 1) (define c 3) (define c (+ c 1)) (list a b c)))
(nothing)
(expect later '(1 2 4))
(expect (let* (a (b (begin (set! a 5) a))) b) 5)
(expect (letrec (f) (set! f 6) f) 6)
(expect (cond (#f 0) (else (define x 7) (+ x 1))) 8)
(expect (case 1 ((1) (define x 9) x)) 9)
(expect (do ((i 0 (+ i 1)) (sum 0)) ((= i 3) (define r sum) r)
          (define d (* i i))
          (set! sum (+ sum d)))
        5)
(expect (do () (#t 'done)) 'done)
(expect #(1 2) (vector 1 2))

;;; Sequences
(expect (map length '((1 2) "abc" #(1))) '(2 3 1))
(expect (map reverse '((1 2) "abc" #(1 2))) '((2 1) "cba" #(2 1)))
(expect (list (append '(1) '(2) 3) (append "a" "b" "c") (apply append '(#(1) #(2))) (append))
        '((1 2 . 3) "abc" #(1 2) ()))
(expect (map (lambda (s) (sub s 1 3)) '((1 2 3 4) "abcd" #(1 2 3 4))) '((2 3) "bc" #(2 3)))
(expect (map (lambda (original)
               (let ((s (copy original)))
                 (fill! s #\-)
                 (ref! s 1 (ref original 0))
                 s))
             '((#\a #\b) "ab" #(#\a #\b)))
        '((#\- #\a) "-a" #(#\- #\a)))
(expect (let ((v (make-vector 2))) (vector-set! v 0 1.5) (number? (vector-ref v 1))) #t)

;;; Numbers
(expect (list (/ 6 3) (/ 1 2) (/ 4) (/ 1 0) (sqrt 4) (expt 2 10) (expt 2 -1) (expt 4 0.5))
        '(2 0.5 0.25 +inf.0 2.0 1024 0.5 2.0))
(expect (map real? (list (sqrt -1) (log -1) (asin 2))) '(#t #t #t))
(expect (list (inexact->exact 2.7) (inexact->exact (floor -2.5)) (inexact->exact (floor 1e20)))
        '(2 -3 100000000000000000000))
(expect (list (<< 3 2) (>> -5 1) (bitwise-or 1 4) (bitwise-and 6 3) (bitwise-not 0))
        '(12 -3 5 2 -1))
(expect (map string->number '("1/2" "1+2i" "7")) '(0.5 #f 7))
(expect (map number->string '(1e7 -1.25e10 100.0)) '("1.0e+7" "-1.25e+10" "100.0"))
(expect (list (eqv? 0.0 -0.0) (eqv? 1 1.0) (assv -0.0 '((0.0)))) '(#t #f (0.0)))

;;; Structures, symbols, and C
(define make-point (primitive-procedure make-structure point 2))
(define point (make-point 1 2))
((primitive-procedure structure-set! point 1) point 5)
(expect ((primitive-procedure structure-ref point 1) point) 5)
(expect (map (primitive-procedure structure? point) (list point (cons 1 2))) '(#t #f))
(expect (eq? 'a (string->uninterned-symbol "a")) #f)
(expect (sub argv 1 3) '#("first" "second one"))
(expect ((foreign-procedure (char*) int "atoi" "stdlib") "123") 123)
(expect (let ((buffer (make-string 4 #\.)))
          ((foreign-procedure (char* char* unsigned-long) void* "memcpy") buffer "ab" 2)
          buffer)
        "ab..")
(expect (map zero? (list (integer->pointer 0) (integer->pointer 8) (integer->string 0) ""))
        '(#t #f #t #f))
(expect (zero? ((foreign-procedure (char*) char* "getenv") "NO SUCH VARIABLE")) #t)

(report)
(* 6 7)
