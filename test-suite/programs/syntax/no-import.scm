;; A program with no import sees every standard name, and may redefine any.

(define (show . values)
  (write values)
  (newline))

(show (char-upcase #\a) (exact->inexact 1/2) (caddr '(1 2 3)))

(define host-apply apply)
(define (apply procedure arguments) (list 'applied (host-apply procedure arguments)))
(show (apply + '(1 2)))

(define (area side) (square side))
(show (area 3))
(define (square x) 'redefined)
(show (area 3))

(define (first pair) (car pair))
(show (first '(1 2)))
(set! car cdr)
(show (first '(1 2)) (cadr '(1 2)) (assq 'b '((a 1) (b 2))))

(define x 1)
(define x (+ x 1))
(define-syntax version (syntax-rules () ((_) 'old)))
(define (early) (version))
(define-syntax version (syntax-rules () ((_) 'new)))
(show x (early) (version))

(define (when x) (* x 2))
(define (mixed) (define a 1) (set! a 2) (define b (+ a 1)) b)
(show (when 4) (mixed))
