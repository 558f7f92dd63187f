;; The R7RS-large name of SRFI 125.
(define-library (scheme hash-table)
  (import (srfi 125))
  (include-library-declarations "../srfi/125/exports.scm"))
