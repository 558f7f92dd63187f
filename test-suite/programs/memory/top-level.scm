;; A top-level variable that nothing will use again keeps nothing alive.
;; env: VIVACE_HEAP=4M
;; no-stress
(import (scheme base) (scheme lazy) (scheme write))

(define (from n) (cons n (delay (from (+ n 1)))))
(define (element stream n) (if (= n 0) (car stream) (element (force (cdr stream)) (- n 1))))

(define naturals (from 0))
(write (car naturals))
(newline)
;; stdout: 0
(write (element naturals 2000000))
(newline)
;; stdout: 2000000

;; With a continuation in the program, a definition can run twice, and so is an assignment. Its
;; cell then dies too, unless a continuation still holds it.
(define start (guard (raised (#t raised)) (raise 1)))
(define later (from start))
(write (element later 2000000))
(newline)
;; stdout: 2000001
