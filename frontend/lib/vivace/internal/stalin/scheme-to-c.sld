;; The syntax of Stalin's option -s.
(define-library (vivace internal stalin scheme-to-c)
  (import (only (vivace internal syntax) when unless))
  (export when unless))
