;; Searching lists and association lists.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

;; Each job looks for a few of the keys, so its work is in proportion to their number.
(define (search-job name weight search items make-key)
  (let ((keys (vector-of 8 (lambda (i) (make-key (* i (part 80)))))))
    (job name weight (over (key keys) (search key items)))))

(define (keys make-key) (list-of (part 10) make-key))
(define (entries make-key) (list-of (part 10) (lambda (i) (cons (make-key i) i))))

(define (number-key i) i)
(define (string-key i) (string-append "key-" (number->string i)))
(define (symbol-key i) (string->symbol (string-key i)))
(define (float-key i) (+ i 0.5))
(define (point-key i) (list (remainder i 7) (quotient i 7)))

(define (found search) (lambda (key items) (car (search key items))))

(define fields '((name . 1) (age . 2) (street . 3) (city . 4) (phone . 5) (mail . 6)))
(define wanted (vector-of size (lambda (i) (car (list-ref fields (random-below 6))))))

(search-job "assq" 150 assq (entries symbol-key) symbol-key)
(search-job "assv" 450 assv (entries number-key) number-key)
(search-job "assv, floats" 260 assv (entries float-key) float-key)
(search-job "assoc, integers" 460 assoc (entries number-key) number-key)
(search-job "assoc, strings" 99 assoc (entries string-key) string-key)
(search-job "assoc, lists" 61 assoc (entries point-key) point-key)
(search-job "assoc, with =" 330 (lambda (key items) (assoc key items =)) (entries number-key) number-key)
(search-job "memq" 190 (found memq) (keys symbol-key) symbol-key)
(search-job "memv" 460 (found memv) (keys number-key) number-key)
(search-job "member, strings" 110 (found member) (keys string-key) string-key)
(search-job "member, lists" 60 (found member) (keys point-key) point-key)
(job "assq, short" 29 (over (field wanted) (cdr (assq field fields))))
