;; Parsing of data.
(define-library (scheme read)
  (import (vivace internal read))
  (export read))
