;; An emergency exit runs no after thunk, but loses no output, not even that of a forgotten port.
;; stdout: kept
;; exit: 1
(import (scheme base) (scheme file) (scheme process-context))

(write-string "kept\n" (open-output-file "/dev/stdout"))
(dynamic-wind (lambda () #f)
              (lambda () (emergency-exit #f))
              (lambda () (write-string "unwound\n")))
