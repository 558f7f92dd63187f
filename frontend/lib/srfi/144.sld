;; SRFI 144: arithmetic on flonums alone. Results are those of C, so they are never complex.
(define-library (srfi 144)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal numbers))
  (include-library-declarations "144/exports.scm")
  (include "144/constants.scm" "144/arithmetic.scm" "144/functions.scm"))
