;; Promises.
(define-library (scheme lazy)
  (import (vivace internal control))
  (export delay delay-force force make-promise promise?))
