;; env: VIVACE_STATS=1
;; stdout: 3
;; stderr: heap-bytes-allocated:
;; stderr: collections:
;; stderr: collector-seconds:
;; exit: 4
(import (scheme base) (scheme write) (scheme process-context))

(write (length (make-list 3 0)))
(newline)
(exit 4)
