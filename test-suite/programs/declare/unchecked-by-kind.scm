;; Dropping one kind of check leaves the others.
;; flags: --unchecked bounds,io
;; stdin: 7 1152921504606846975
;; stdout: 2305843009213693950
;; stderr: vector-ref: expected a vector, got 7
;; exit: 70
(import (scheme base) (scheme read) (scheme write))

(define not-a-vector (read))
(display (* 2 (read)))
(newline)
(display (vector-ref not-a-vector 0))
