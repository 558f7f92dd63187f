;; SRFI 6: string ports, as R7RS has them.
(define-library (srfi 6)
  (import (scheme base))
  (export open-input-string open-output-string get-output-string))
