(import (scheme base) (scheme write))

(define (show . values)
  (write values)
  (newline))

(define-syntax flatten (syntax-rules () ((_ (x ...) ...) '(x ... ...))))
(define-syntax entries (syntax-rules () ((_ (key value ...) ...) '(((key value) ...) ...))))
(define-syntax product (syntax-rules () ((_ (a ...) (b ...)) '((a b ...) ...))))
(show (flatten (1 2) () (3)) (entries (a 1 2) (b 3)) (product (1 2) (x y z)))

(define-syntax classify
  (syntax-rules (in)
    ((_ 1) 'one) ((_ "s") 'string) ((_ #\c) 'char) ((_ in) 'keyword) ((_ form) 'other)))
(show (classify 1) (classify 1.0) (classify "s") (classify #\c) (classify in)
      (let ((in 0)) (classify in)))

(define-syntax define-sequencer
  (syntax-rules ()
    ((_ name) (define-syntax name (syntax-rules () ((_ form (... ...)) (begin form (... ...))))))))
(define-sequencer sequence)
(show (sequence 1 2 3))

;; Each use has a hidden variable of its own, which is defined after the procedure that uses it.
(define-syntax define-counter
  (syntax-rules ()
    ((_ name) (begin (define (name) (set! count (+ count 1)) count) (define count 0)))))
(define count 'mine)
(define-counter first!)
(define-counter second!)
(show (first!) (first!) (second!) count)

(show (let ((=> #f)) (cond (#t => 'plain)))
      (let ((else #f)) (cond (else 'wrong) (#t 'shadowed)))
      (let ((if list) (let 'unused)) (if 1 2 (or #f 3)))
      (let ((... 2))
        (let-syntax ((m (syntax-rules () ((_ x ...) 'two) ((_ . rest) 'other)))) (m a b c))))

(define (parity n)
  (define (even? n) (if (= n 0) 'even (step odd? n)))
  (define-syntax step (syntax-rules () ((_ next n) (next (- n 1)))))
  (begin (define (odd? n) (if (= n 0) 'odd (step even? n))))
  (even? n))
(show (parity 7) (let ((x 1)) (let-syntax () (define x 2) x) x))

;; An identifier passed in is a pattern variable of the inner macro, and not its literal.
(show (let-syntax ((outer (syntax-rules ()
                            ((_ x) (let-syntax ((inner (syntax-rules (k)
                                                         ((_ x) 'variable)
                                                         ((_ y) 'literal))))
                                     (inner z))))))
        (outer k)))
