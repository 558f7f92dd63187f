;; Procedures that dispatch on the number of arguments.
(define-library (scheme case-lambda)
  (import (vivace internal syntax))
  (export case-lambda))
