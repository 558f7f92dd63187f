;; A call that must fail gets a warning, and still raises its error when it is reached.
;; warning: certain-failures.scm:17:21
;; warning: certain-failures.scm:18:21
;; warning: certain-failures.scm:19:21
;; stdout: ("car: expected a pair, got" 5)
;; stdout: ("twice: expected 1 argument, got" 2)
;; stdout: ("expected a procedure to call, got" five)
;; stderr: certain-failures.scm:20:1: error: vector-ref: index out of range: 2
;; exit: 70
(import (scheme base) (scheme write))
(define (twice x) (* 2 x))
(define (attempt thunk)
  (guard (e ((error-object? e) (write (cons (error-object-message e) (error-object-irritants e)))))
    (thunk))
  (newline))

(attempt (lambda () (car 5)))
(attempt (lambda () (twice 1 2)))
(attempt (lambda () ('five)))
(vector-ref (vector 1 2) 2)
