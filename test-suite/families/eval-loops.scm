;; Procedures that `eval` makes once, and that then run for long.

(import (scheme base) (scheme read) (scheme write) (scheme eval) (scheme repl))
(include "common/jobs.scm")

(define (eval-job name weight form)
  (let ((procedure (eval form (interaction-environment))))
    (job name weight (procedure size))))

(eval-job "a counting loop" 300
  '(lambda (n) (do ((i 0 (+ i 1)) (sum 0 (+ sum (* i i)))) ((= i n) sum))))
(eval-job "recursion" 63
  '(lambda (n)
     (define (leaves n) (if (< n 2) 1 (+ (leaves (quotient n 2)) (leaves (- n (quotient n 2))))))
     (leaves n)))
(eval-job "lists" 41
  '(lambda (n)
     (let build ((i 0) (items '()))
       (if (< i n)
           (build (+ i 1) (cons i items))
           (let sum ((rest (map (lambda (x) (* x 2)) items)) (total 0))
             (if (null? rest) total (sum (cdr rest) (+ total (car rest)))))))))
(eval-job "vectors" 110
  '(lambda (n)
     (let ((items (make-vector n 1)))
       (do ((i 1 (+ i 1))) ((= i n) (vector-ref items (- n 1)))
         (let ((previous (vector-ref items (- i 1))))
           (vector-set! items i (if (even? i) (+ previous i) (- previous 1))))))))
(eval-job "floats" 54
  '(lambda (n)
     (let loop ((i 0) (x 0.5))
       (if (= i n) x (loop (+ i 1) (* 3.7 x (- 1.0 x)))))))

(define formula (eval '(lambda (x y) (if (> x y) (- x y) (+ (* x x) y))) (interaction-environment)))
(job "called from the program" 96 (times (i size) (formula i 100)))
