;; A procedure that is cut into pieces keeps its variables, tail calls, continuations and errors.
;; env: VIVACE_STACK=1M
;; mir: piece has call next
(import (scheme base) (scheme write) (only (vivace primitives) %never-inline))

(define (show value) (write value) (newline))

(define (next n)
  (%never-inline)
  (+ n 1))

;; Each mark doubles the number of times that `x` is bound to its successor.
(define-syntax counting
  (syntax-rules ()
    ((_ x () body) (let ((x (next x))) body))
    ((_ x (mark . marks) body) (counting x marks (counting x marks body)))))

(define again #f)

(define (long n rounds)
  (%never-inline)
  (let ((first n) (visits 0))
    (counting n (* * * * * * * *)
      (let ((middle (if (= rounds -1) (call/cc (lambda (k) (set! again k) n)) n)))
        (set! visits (+ visits 1))
        (counting n (* * * * * * * *)
          (cond ((> rounds 0) (long (- n 511) (- rounds 1)))
                ((= rounds -2) (vector-ref (vector first middle) n))
                (else (list first middle n visits))))))))

;; stdout: (30000 30256 30512 1)
(show (long 0 30000))

;; stdout: (0 256 512 1)
;; stdout: (0 returned 512 2)
(let ((result (long 0 -1)))
  (show result)
  (when (number? (cadr result))
    (again 'returned)))

;; exit: 70
;; stderr: pieces.scm:28:32
;; native-stderr: in long at
(long 0 -2)
