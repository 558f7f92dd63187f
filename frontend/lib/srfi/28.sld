;; SRFI 28: basic format strings, which those of SRFI 48 extend.
(define-library (srfi 28)
  (import (srfi 48))
  (export format))
