;; Walking far along a stream keeps none of it alive.
;; env: VIVACE_HEAP=32M
;; no-stress
;; stdout: (3000000 3000000 3000000)
(import (scheme base) (scheme write) (srfi 41))

(define far 3000000)

(write (list (stream-ref (stream-from 0) far)
             (stream-car (stream-filter (lambda (n) (= n far)) (stream-from 0)))
             (stream-length (stream-map - (stream-range 0 far)))))
(newline)
