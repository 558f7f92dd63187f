(import (scheme base) (scheme inexact) (scheme process-context) (scheme read) (scheme write)
        (srfi 143) (srfi 144) (srfi 151))

;; The compiler cannot know that the program has no arguments.
(define (hide value)
  (if (null? (cdr (command-line))) value (read)))

(define-syntax define-evaluator
  (syntax-rules ()
    ((_ evaluate (unary ...) (binary ...))
     (define (evaluate form)
       (cond ((not (pair? form)) form)
             ((eq? (car form) 'quote) (cadr form))
             ((null? (cddr form))
              (let ((x (evaluate (cadr form))))
                (case (car form) ((unary) (unary x)) ...)))
             (else
              (let* ((x (evaluate (cadr form)))
                     (y (evaluate (car (cddr form)))))
                (case (car form) ((binary) (binary x y)) ...))))))))

;; As text, in which all NaNs are alike.
(define (outcome thunk)
  (let ((port (open-output-string)))
    (write (guard (error ((error-object? error) 'error)) (thunk)) port)
    (get-output-string port)))

;; The input has the expression of each thunk.
(define (check-all thunks)
  (vector-for-each (lambda (thunk)
                     (let* ((form (read))
                            (expected (outcome (lambda () (evaluate form))))
                            (actual (outcome thunk)))
                       (unless (string=? expected actual)
                         (write form)
                         (for-each display (list " is " expected " but compiles to " actual "\n")))))
                   thunks)
  (display (vector-length thunks))
  (display " cases\n"))

