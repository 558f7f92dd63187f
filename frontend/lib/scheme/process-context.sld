;; The command line, the environment and the exit status.
(define-library (scheme process-context)
  (import (vivace internal system))
  (export command-line emergency-exit exit get-environment-variable get-environment-variables))
