;; The name of SRFI 143 in R7RS-large.
(define-library (scheme fixnum)
  (import (srfi 143))
  (include-library-declarations "../srfi/143/exports.scm"))
