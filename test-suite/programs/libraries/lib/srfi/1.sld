(define-library (srfi 1)
  (import (scheme base))
  (export fold)
  (begin (define (fold) 'users-own)))
