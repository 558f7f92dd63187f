;; SRFI 16: procedures of variable arity, as R7RS has them.
(define-library (srfi 16)
  (import (scheme case-lambda))
  (export case-lambda))
