(define-library (shapes circle)
  (import (scheme base))
  (export circle-source)
  (begin (define circle-source 'appended)))
