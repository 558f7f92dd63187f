;; The primitives, and the derived expressions of R7RS that need no run-time support.
(define-library (vivace internal syntax)
  (import (vivace primitives))
  (export-all-from (vivace primitives))
  (export let let* do and or when unless cond case quasiquote define-inline)
  (include "syntax/binding.scm" "syntax/conditionals.scm" "syntax/quasiquote.scm"
           "syntax/definitions.scm"))
