;; Runs a test on one input of AFL++ after another. An uncaught error is a fault.
(define-library (afl)
  (import (scheme base) (scheme file) (scheme process-context) (vivace foreign))
  (export for-each-input)
  (begin
    (define fork-here (foreign-procedure () void "__afl_manual_init"))
    (define persistent-loop (foreign-procedure (unsigned) int "__afl_persistent_loop"))

    (define inputs-per-process 10000)

    ;; The test is given a textual port.
    (define (for-each-input test)
      (fork-here)
      (do () ((zero? (persistent-loop inputs-per-process)))
        (call-with-input-file (cadr (command-line)) test)))))
