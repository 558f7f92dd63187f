(define-library (scheme repl)
  (import (vivace internal eval))
  (export interaction-environment))
