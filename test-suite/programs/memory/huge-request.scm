;; env: VIVACE_HEAP=16M
;; stderr: VIVACE_HEAP
;; exit: 70
(import (scheme base) (scheme write))

(write (make-vector 10000000 0))
