;; Sorts numbers by their distance from a target, with the C library's qsort and a Scheme closure.
;;
;; stdout: (20.125 19.75 21.5 17.25 24.0 12.5)
(import (scheme base) (scheme write) (srfi 4) (vivace foreign))

(define qsort
  (foreign-procedure (void* size_t size_t (function (void* void*) int)) void "qsort"))

(define (sort-by! key numbers)
  (qsort numbers (f64vector-length numbers) (size-of double)
         (lambda (left right)
           (let ((a (key (pointer-ref double left))) (b (key (pointer-ref double right))))
             (cond ((< a b) -1) ((> a b) 1) (else 0))))))

(define readings (f64vector 21.5 17.25 19.75 24.0 20.125 12.5))

(sort-by! (lambda (x) (abs (- x 20))) readings)
(write (f64vector->list readings))
(newline)
