;; An uncaught error names its place, and the backtrace goes on below the C frames.
;; stderr: error-in-callback.scm:13:3
;; native-stderr: sort-bytes!
;; exit: 70
(import (scheme base) (vivace foreign))

(define qsort
  (foreign-procedure (void* size_t size_t (function (void* void*) int)) void "qsort"))

(define ranks (vector 1 0))

(define (rank pointer)
  (vector-ref ranks (pointer-ref uint8_t pointer)))

(define (sort-bytes! bytes)
  (qsort bytes (bytevector-length bytes) 1 (lambda (a b) (- (rank a) (rank b))))
  bytes)

(sort-bytes! (bytevector 0 1 2))
