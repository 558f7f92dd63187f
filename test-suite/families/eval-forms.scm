;; `eval` of forms that run once.

(import (scheme base) (scheme read) (scheme write) (scheme eval) (scheme repl))
(include "common/jobs.scm")

(define scope (interaction-environment))
(define count (part 1000))

(define (random-formula depth)
  (if (= depth 0)
      (random-below 10)
      (let ((operator (vector-ref '#(+ - * max) (random-below 4))))
        (cons operator (list-of 2 (lambda (i) (random-formula (- depth 1))))))))

(define formulas (vector-of count (lambda (i) (random-formula 4))))

(job "formulas" 21 (over (formula formulas) (eval formula scope)))
(job "one large form" 36 (eval (cons 'list (vector->list formulas)) scope))
(job "quoted data" 120 (over (formula formulas) (eval `(length ',formula) scope)))
(job "definitions" 4
  (times (i count)
    (eval `(define (scale x) (* x ,i)) scope)
    (eval '(scale 2) scope)))
(job "derived syntax" 5
  (times (i count)
    (eval `(let* ((a ,i) (b (+ a 1)))
             (cond ((and (odd? a) (> b 2)) `(,a ,b))
                   (else (case b ((1 2) 'small) (else (do ((k 0 (+ k 1))) ((= k 2) k)))))))
          scope)))
(job "macros" 3
  (times (i count)
    (eval `(let-syntax ((swap! (syntax-rules () ((_ a b) (let ((t a)) (set! a b) (set! b t))))))
             (let ((x ,i) (y 2)) (swap! x y) (list x y)))
          scope)))
(job "a new environment" 1 (times (i count) (eval `(+ ,i 1) (environment '(scheme base)))))
