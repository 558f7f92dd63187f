;; no-stress
(define-library (tally)
  (import (scheme base))
  (export total add! twice)
  (begin
    (define total 0)
    (define (add! n) (set! total (+ total n)))
    (define (pair x) (list x x))
    (define-syntax twice (syntax-rules () ((_ x) (pair x))))))

(import (scheme base) (scheme eval) (scheme file) (scheme load) (scheme repl) (scheme write) (tally)
        (only (scheme r5rs) null-environment scheme-report-environment))

(define (show . values)
  (write values)
  (newline))

(define (run . forms)
  (apply show (map (lambda (form) (eval form (interaction-environment))) forms)))

(define (define! . forms)
  (for-each (lambda (form) (eval form (interaction-environment))) forms))

(define (failure form environment)
  (guard (error ((error-object? error) 'error)) (eval form environment)))

;; Environments
(show (eval '(* 7 3) (scheme-report-environment 5))
      ((eval '(lambda (f x) (f x x)) (null-environment 5)) + 10)
      (eval '(p:+ 1 (root 4))
            (environment '(prefix (only (scheme base) +) p:)
                         '(rename (scheme inexact) (sqrt root))))
      (eq? car (eval 'car (environment '(scheme base)))))
(show (failure 'car (null-environment 5))
      (failure 'car (environment '(except (scheme base) car)))
      (failure '(set! car cdr) (environment '(scheme base))))
(show (eval '(let ((pair 1)) (add! 5) (twice total)) (environment '(scheme base) '(tally))) total)

;; Core and derived syntax
(run '(let loop ((i 0)) (if (< i 1000000) (loop (+ i 1)) i))
     '(do ((i 0 (+ i 1)) (all '() (cons i all))) ((= i 3) all))
     '(case 3 ((1 2) 'low) (else => -))
     '(let* ((x 1) (rest '(2 3))) `(,x ,@rest #(,x) . end))
     '((case-lambda ((a) 'one) ((a b . c) c)) 1 2 3 4 5)
     '(let-values (((q r) (floor/ 7 2))) (list q r))
     '(force (delay 'late))
     '(let ((p (make-parameter 1))) (parameterize ((p 2)) (p)))
     '(guard (e ((symbol? e) (list e))) (raise 'thrown))
     '(cond-expand ((and r7rs (library (scheme base))) 'yes) (else 'no)))
(run '(let ((k #f) (n 0)) (call/cc (lambda (c) (set! k c))) (set! n (+ n 1)) (if (< n 3) (k #f) n))
     '(let () (define (even? n) (or (= n 0) (odd? (- n 1))))
              (define (odd? n) (and (> n 0) (even? (- n 1))))
              (even? 10)))
(show (call-with-values (lambda () (eval '(values 1 2) (interaction-environment))) list)
      (let ((ring '#0=(1 . #0#))) (eq? ring (eval `(quote ,ring) (interaction-environment)))))

;; Definitions and macros
(define! '(define (area side) (square side))
         '(define (square x) (list 'square x))
         '(define-values (a . b) (values 1 2))
         '(define-record-type point (make-point y x) point? (x point-x set-point-x!) (y point-y))
         '(define-syntax swap! (syntax-rules () ((_ a b) (let ((t a)) (set! a b) (set! b t)))))
         '(define-syntax table
            (syntax-rules () ((_ (k v ...) ... #(z)) '(((k v) ...) ... v ... ... z))))
         '(define-syntax dots (syntax-rules etc () ((_ x etc) '(x etc ...)))))
(run '(area 2)
     '(list a b)
     '(let ((p (make-point 1 2))) (set-point-x! p 3) (list (point-x p) (point-y p) (point? a)))
     '(let ((t 1) (let 2)) (swap! t let) (list t let))
     '(table (a 1 2) (b 3) #(end))
     '(dots 1 2)
     '(let ((x 'outer)) (let-syntax ((m (syntax-rules () ((_) x)))) (let ((x 'inner)) (m)))))
(show (square 2))

;; Faults are ordinary errors.
(show (map (lambda (form) (failure form (interaction-environment)))
           '(nowhere (set! nowhere 1) (if) (let ((x)) x) () (1 . 2) ((lambda (x) x)) (car 1)
             (letrec ((a b) (b 1)) a) (point-x 5) (lambda (x x) x) (swap! 1))))

(call-with-output-file "loaded-by-eval.scm"
  (lambda (port)
    (write '(import (prefix (scheme char) char:)) port)
    (write '(define (shout) (char:string-upcase word)) port)
    (write '(define word "loaded") port)))
(load "loaded-by-eval.scm")
(delete-file "loaded-by-eval.scm")
(run '(shout))
