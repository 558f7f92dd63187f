;; compile-error: missing-symbols.scm:7:16
;; compile-error: cannot find the C symbol `nowhere_defined`
;; compile-error: missing-symbols.scm:9:25
;; compile-error: cannot find the C symbol `no_such_variable`
(import (scheme base) (scheme write) (vivace foreign))

(define absent (foreign-procedure (int) int "nowhere_defined"))
(write (absent 1))
(write (pointer-ref int (foreign-address "no_such_variable")))
