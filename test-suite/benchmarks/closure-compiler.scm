;; A small language compiled to closures, running a program that sums Collatz path lengths.
;; Input: a repeat count, then LIMIT.

(import (scheme base) (scheme read) (scheme write))

(define program
  '(fix (steps n)
        (if (= n 1)
            0
            (+ 1 (call steps (if (= (% n 2) 0) (/ n 2) (+ (* 3 n) 1)))))
        (fix (total n)
             (if (< n 1) 0 (let (here (call steps n)) (+ here (call total (- n 1)))))
             (call total limit))))

(define operators
  (list (cons '+ +) (cons '- -) (cons '* *) (cons '/ quotient) (cons '% remainder)
        (cons '= =) (cons '< <)))

;; NAMES lists the variables in scope. The result takes a list of their values.
(define (compile form names)
  (cond ((number? form) (lambda (env) form))
        ((symbol? form) (compile-variable form names))
        (else (case (car form)
                ((if) (apply compile-if names (cdr form)))
                ((let) (apply compile-let names (cdr form)))
                ((fix) (apply compile-fix names (cdr form)))
                ((call) (apply compile-call names (cdr form)))
                (else (apply compile-operation names form))))))

(define (compile-variable name names)
  (let ((depth (- (length names) (length (or (memq name names) (error "unbound" name))))))
    (case depth
      ((0) (lambda (env) (car env)))
      ((1) (lambda (env) (cadr env)))
      (else (lambda (env) (list-ref env depth))))))

(define (compile-if names test yes no)
  (let ((test (compile test names))
        (yes (compile yes names))
        (no (compile no names)))
    (lambda (env) (if (test env) (yes env) (no env)))))

(define (compile-let names binding body)
  (let ((value (compile (cadr binding) names))
        (body (compile body (cons (car binding) names))))
    (lambda (env) (body (cons (value env) env)))))

(define (compile-fix names header definition body)
  (let* ((inner-names (cons (car header) names))
         (definition (compile definition (cons (cadr header) inner-names)))
         (body (compile body inner-names)))
    (lambda (env)
      (letrec* ((function (lambda (argument) (definition (cons argument inner-env))))
                (inner-env (cons function env)))
        (body inner-env)))))

(define (compile-call names function argument)
  (let ((function (compile function names))
        (argument (compile argument names)))
    (lambda (env) ((function env) (argument env)))))

(define (compile-operation names operator a b)
  (let ((operate (cdr (assq operator operators)))
        (a (compile a names))
        (b (compile b names)))
    (lambda (env) (operate (a env) (b env)))))

(define (run limit)
  ((compile program '(limit)) (list limit)))

(let* ((count (read))
       (limit (read)))
  (do ((i 0 (+ i 1))
       (result #f (run limit)))
      ((= i count) (write result) (newline))))
