(define-library (scheme eval)
  (import (vivace internal eval))
  (export environment eval))
