;; An error that the library detects names the operation and the place in the program.
;; stdin: 0
;; stderr: division by zero
;; stderr: error-place.scm:8:
;; exit: 70
(import (scheme base) (scheme read))
(define (share total parts)
  (/ total parts))
(share (expt 10 30) (read))
