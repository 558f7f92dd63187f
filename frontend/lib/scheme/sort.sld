;; The R7RS-large name of SRFI 132.
(define-library (scheme sort)
  (import (srfi 132))
  (include-library-declarations "../srfi/132/exports.scm"))
