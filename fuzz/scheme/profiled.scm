;; The program whose profile is fuzzed. It has a hot unknown call, a hot known one, and branches.
(import (scheme base))

(define steps
  (vector (lambda (x) x) (lambda (x) (cons x x)) (lambda (x) (vector x)) (lambda (x) (not x))
          (lambda (x) (list x)) (lambda (x) #f)))

(define (classify x)
  (cond ((pair? x) (cons (cdr x) '()))
        ((vector? x) (cons (vector-ref x 0) '()))
        ((eq? x #f) (cons x x))
        (else (list x x))))

(define last #f)

(do ((i 0 (+ i 1))) ((= i 100000))
  (set! last (classify ((vector-ref steps (if (< i 90000) 1 2)) i))))

(unless (pair? (classify last))
  (raise last))
