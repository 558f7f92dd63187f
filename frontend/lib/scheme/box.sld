;; The name of SRFI 111 in R7RS-large.
(define-library (scheme box)
  (import (srfi 111))
  (export box box? unbox set-box!))
