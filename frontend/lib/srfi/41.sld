;; SRFI 41: streams.
(define-library (srfi 41)
  (import (scheme base)
          (scheme case-lambda)
          (scheme lazy)
          (only (vivace internal control) wrong-argument out-of-range)
          (only (vivace internal arguments) check-argument check-procedure))
  (include-library-declarations "41/exports.scm")
  (include "41/primitive.scm" "41/syntax.scm" "41/derived.scm"))
