;; SRFI 39: parameter objects, as R7RS has them.
(define-library (srfi 39)
  (import (scheme base))
  (export make-parameter parameterize))
