(define-library (parts beside)
  (import (scheme base))
  (export beside-source)
  (begin (define beside-source 'own-folder)))
