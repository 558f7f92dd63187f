;; env: VIVACE_STACK=4M
;; stdout: before
;; stderr: stack overflow
;; stderr: VIVACE_STACK
;; native-stderr:   in runaway at stack-overflow.scm:10:46
;; exit: 70
(import (scheme base) (scheme write))

(define (runaway items)
  (if (null? items) '() (reverse (cons items (runaway (list 1))))))

(display "before\n")
(write (runaway '(1)))
