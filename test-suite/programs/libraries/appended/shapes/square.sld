(define-library (shapes square)
  (import (scheme base))
  (export square-source)
  (begin (define square-source 'appended)))
