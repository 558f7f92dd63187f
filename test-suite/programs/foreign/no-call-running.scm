;; The C library calls this callback once the program has ended.
;; stderr: error: C called a callback while no foreign procedure was running
;; exit: 70
(import (scheme base) (vivace foreign))

((foreign-procedure (void* void*) int "on_exit")
 (foreign-callback (int void*) void (lambda (status data) status))
 #f)
