;; A write that fails only as the program ends is reported.
;; stderr: No space left on device "/dev/full"
;; exit: 70
(import (scheme base) (scheme file))

(write-string "lost" (open-output-file "/dev/full"))
