;; env: VIVACE_HEAP=4M
;; stdout: before
;; stderr: limit of 4M
;; stderr: VIVACE_HEAP
;; exit: 70
(import (scheme base) (scheme write))

(display "before\n")
(write (do ((k 0 (+ k 1)) (items '() (cons k items))) ((= k 100000000) items)))
