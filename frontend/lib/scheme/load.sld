(define-library (scheme load)
  (import (vivace internal eval))
  (export load))
