(import (scheme base) (scheme read) (scheme write) (vivace foreign))

(define-record-type entry (make-entry label amount) entry? (label entry-label) (amount entry-amount))

(define cube-root (foreign-procedure (double) double "cbrt"))

(define (square x) (* x x))

(define (entries count)
  (if (= count 0)
      '()
      (cons (make-entry "rent" (cube-root (square 1.5))) (entries (- count 1)))))

(define (make-counter)
  (let ((count 0))
    (lambda () (set! count (+ count 1)) count)))

(define (total items . options)
  (let loop ((items items) (sum 0.0))
    (if (pair? items) (loop (cdr items) (+ sum (entry-amount (car items)))) sum)))

(define (unused items) (length items))

(define counters (list (make-counter) (make-counter)))
(define ledger (entries (square (char->integer (read-char)))))

(for-each (lambda (counter) (write (counter))) counters)
(write (map (lambda (item) (string-append (entry-label item) "!")) ledger))
(write (total ledger))
