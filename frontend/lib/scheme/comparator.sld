;; The R7RS-large name of SRFI 128.
(define-library (scheme comparator)
  (import (srfi 128))
  (include-library-declarations "../srfi/128/exports.scm"))
