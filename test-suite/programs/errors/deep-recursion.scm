;; The backtrace of a recursion millions deep is short.
;; stdin: 300000
;; stderr: deep-recursion.scm:12:22: error: reached the bottom
;; stderr:   in descend at deep-recursion.scm:14:19
;; stderr:   ... repeated at least
;; stderr:   ... outer calls not shown
;; exit: 70
(import (scheme base) (scheme read) (scheme write))

(define (descend depth)
  (cond ((< depth 0) 0)
        ((= depth 0) (error "reached the bottom"))
        (else
         (+ depth (descend (- depth 1))))))

;; The stack of a 32-bit target does not hold millions of unoptimized frames.
(write (descend (* (read) (cond-expand (ilp32 1) (else 10)))))
