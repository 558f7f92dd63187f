;; Tail calls take no stack, however the optimizer passes their arguments and results.
;; env: VIVACE_STACK=1M
;; stdin: 200000
(import (scheme base) (scheme case-lambda) (scheme read) (scheme write))

(define (show value) (write value) (newline))
(define rounds (read))

;; Unknown calls with few and many arguments, a rest list and `apply`, all returning a flonum.
;; stdout: 200000.5
(define steps (make-vector 4 #f))
(vector-set! steps 0 (lambda (n sum)
                       (if (= n 0) sum ((vector-ref steps 1) n sum 1 2 3 4 5 6 7 8 9 10))))
(vector-set! steps 1 (lambda (n sum a b c d e f g h i j)
                       ((vector-ref steps 2) (- n a) sum j)))
(vector-set! steps 2 (lambda (n . more) (apply (vector-ref steps 3) n more)))
(vector-set! steps 3 (case-lambda ((n sum) ((vector-ref steps 0) n sum))
                                  ((n sum ten) ((vector-ref steps 3) n (+ sum (/ ten 10))))))
(show ((vector-ref steps 0) rounds 0.5))

;; One member of the cycle yields only flonums by itself, and the other also a symbol.
;; stdout: (1.5 odd)
(define (even-step n x) (if (= n 0) x (odd-step (- n 1) x (list n))))
(define (odd-step n x unused) (if (= n 0) 'odd (even-step (- n 1) x)))
(show (list (even-step rounds 1.5) (even-step (+ rounds 1) 1.5)))

;; Through a receiver of `call/cc`, and a consumer of values.
;; stdout: (label values)
(define (through-label n)
  (call/cc (lambda (k) (if (= n 0) (k 'label) (through-label (- n 1))))))
(define (through-values n)
  (if (= n 0)
      'values
      (call-with-values (lambda () (values (- n 1))) through-values)))
(show (list (through-label rounds) (through-values rounds)))

;; A loop that recovers from an error in each round leaves no frames behind.
;; stdout: 20000
(show (let loop ((n (quotient rounds 10)) (caught 0))
        (if (= n 0)
            caught
            (loop (- n 1) (+ caught (guard (raised (#t 1)) (vector-ref steps (+ n 4))))))))
