;; The name of SRFI 144 in R7RS-large.
(define-library (scheme flonum)
  (import (srfi 144))
  (include-library-declarations "../srfi/144/exports.scm"))
