;; SRFI 131: record types with a parent, which the standard `define-record-type` accepts.
(define-library (srfi 131)
  (import (scheme base))
  (export define-record-type))
