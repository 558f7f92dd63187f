;; The root stack holds all that is live, and nothing else.
;; stdin: mine 1 2.5
;; env: VIVACE_HEAP=2M
(import (scheme base) (scheme lazy) (scheme read) (scheme write)
        (only (vivace primitives) %never-inline))

(define (show value) (write value) (newline))

;; It allocates only in order to fail, so it has no slots for the many values that outlive its loop.
;; stdout: 1
;; stdout: 2.5
;; stdout: (mine)
(define (first-pair start a b c d e f g h i j)
  (%never-inline)
  (unless start (error "no start" start))
  (let skip ((rest start))
    (when (pair? rest) (skip (cdr rest))))
  (cond ((pair? a) a) ((pair? b) b) ((pair? c) c) ((pair? d) d) ((pair? e) e)
        ((pair? f) f) ((pair? g) g) ((pair? h) h) ((pair? i) i) (else j)))
(let* ((mine (list (read))) (x (read)) (y (read)))
  (show (first-pair x x x x x x x x x x x))
  (show (first-pair y y y y y y y y y y y))
  (show mine))

;; More values wait across the merges of generic arithmetic than stay in registers.
;; stdout: 48.0
;; stdout: 55340232221128654848
(define-syntax four-times
  (syntax-rules () ((_ (form ...) item ...) (form ... item ... item ... item ... item ...))))
(define (sum-of-copies x)
  (%never-inline)
  (apply + (four-times (four-times (list)) (+ x 1) (+ x 1) (+ x 1))))
(show (sum-of-copies 0.0))
(show (sum-of-copies 1152921504606846975))

;; A top-level closure does not keep what only its initializer used.
;; stdout: 200000
(define (integers-from n) (cons n (delay (integers-from (+ n 1)))))
(define (stream-ref stream n)
  (if (= n 0) (car stream) (stream-ref (force (cdr stream)) (- n 1))))
(define far-element
  (let* ((stream (integers-from 0)) (element (stream-ref stream 200000)))
    (lambda () element)))
(show (far-element))
