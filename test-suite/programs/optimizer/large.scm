;; Procedures far larger than a person would write compile quickly, and still work.
;; stdin: 0 0.5
(import (scheme base) (scheme read) (scheme write))

(define (show value) (write value) (newline))
(define zero (read))
(define half (read))

;; Puts each item at the end of the form 2^n times, for a list of n markers.
(define-syntax doubled
  (syntax-rules ()
    ((_ () (form ...) item ...) (form ... item ...))
    ((_ (marker . more) form item ...) (doubled more form item ... item ...))))

;; So many values are live at once that the procedure is left unspecialized, unlike its callees.
;; stdout: (512 1.0 2.25)
;; stdout: (512 1.5 2.25)
(define (square-of x) (if (< x 0.0) (square-of (- x)) (* x x)))
(define (summarize make-square items) (list (length items) (inexact (car items)) (make-square)))
(define (many-sums x)
  (summarize (lambda () (square-of -1.5))
             (doubled (* * * * * * * * *) (list) (+ x 1))))
(show (many-sums zero))
(show (many-sums half))

;; A chain of merges, at each of which the range of the sum could grow.
;; stdout: (2048 2048.5)
(define (long-sum x)
  (doubled (* * * * * * * * * * *) (+ x) 1))
(show (list (long-sum zero) (long-sum half)))
