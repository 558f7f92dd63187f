;; Printing of data.
(define-library (scheme write)
  (import (vivace internal write))
  (export display write write-shared write-simple))
