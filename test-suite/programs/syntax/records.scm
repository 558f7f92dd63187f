(import (scheme base) (scheme write))

(define (show . values)
  (write values)
  (newline))

(define-record-type point point #f (x point-x) (y point-y set-point-y!))
(define-record-type abstract #f abstract?)
(show (point-y (point 1 2)) (abstract? (point 1 2)))

(define-record-type span (make-span end start) span? (start span-start) (end span-end))
(let* ((next 0) (next! (lambda () (set! next (+ next 1)) next)) (span (make-span (next!) (next!))))
  (show (span-end span) (span-start span)))

(define (read-x) (point-x (point 1 2)))
(show (read-x))
(set! point-x (lambda (point) 'replaced))
(show (read-x))

(define (new-type)
  (define-record-type cell (make value) cell? (value get put!))
  (vector make get put!))
(define (refused? thunk)
  (guard (error ((error-object? error) #t)) (thunk) #f))
(let* ((a (new-type)) (b (new-type)) (cell ((vector-ref a 0) 1)))
  ((vector-ref a 2) cell 2)
  (show ((vector-ref a 1) cell)
        (refused? (lambda () ((vector-ref b 1) cell)))
        (refused? (lambda () ((vector-ref b 2) cell 3)))))
