;; The report follows earlier output, names the place, and ends on cyclic data.
;; stdout: before
;; stderr: uncaught-error.scm:14:1: error: went wrong: "text" #\a (1 1 1
;; stderr: 1 1 ...) last
;; exit: 70
(import (scheme base))

(define ring (list 1))
(set-cdr! ring ring)

(write-string "before\n")
(close-port (current-error-port))

(error "went wrong:" "text" #\a ring 'last)
