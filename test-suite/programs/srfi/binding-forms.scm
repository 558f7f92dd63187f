;; SRFIs 2, 8, 26 and 111, and those that only rename parts of R7RS.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme box) (expect)
        (srfi 2) (srfi 6) (srfi 8) (srfi 9) (srfi 11) (srfi 16) (srfi 23) (srfi 26) (srfi 39)
        (srfi 111))

(define (evaluations make)
  (let* ((count 0)
         (procedure (make (lambda () (set! count (+ count 1))))))
    (procedure 1)
    (procedure 2)
    count))

(expect
 ((list (and-let* ()) (and-let* () 1 2) (and-let* ((x 1))) (and-let* ((2) (3)))) (#t 2 1 3))
 ((let ((x #f)) (list (and-let* (x) 1) (and-let* (x)) (and-let* ((x 5) x)))) (#f #f 5))
 ((and-let* ((x 1) ((positive? x)) (x (+ x 1))) (define y 3) (* x y)) 6)
 ((and-let* ((x #f) ((error "evaluated"))) 1) #f)
 ((receive (a . rest) (values 1 2 3) (list a rest)) (1 (2 3)))
 ((receive all (values) all) ())
 ((list ((cut list)) ((cut list 1 <> 3 <>) 2 4) ((cut list <> <...>) 1 2 3) ((cut <> 1) -))
  (() (1 2 3 4) (1 2 3) -1))
 (((cute list 1 <> 3 <...>) 2 4 5) (1 2 3 4 5))
 ((evaluations (lambda (tick) (cut list (tick) <>))) 2)
 ((evaluations (lambda (tick) (cute list (tick) <>))) 1)
 ((let ((b (box 1))) (set-box! b 2) (list (unbox b) (box? b) (box? 2))) (2 #t #f))
 (((case-lambda ((a) 1) ((a b) 2)) 0 0) 2))

(report)
