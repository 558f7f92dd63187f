;; `eval` and `load`: a hygienic expander that compiles each form to a tree of closures.
;;
;; It knows only the core syntax. Derived syntax comes, with everything else that libraries export,
;; from the compiler's `%libraries`. Evaluated code sees no other part of the program.
(define-library (vivace internal eval)
  (import (scheme base)
          (scheme case-lambda)
          (scheme char)
          (scheme cxr)
          (scheme file)
          (scheme read)
          (only (vivace primitives) %libraries %fixnum? %fx- %never-inline)
          (only (vivace declare) declare)
          (only (vivace internal control) raise-error wrong-argument)
          (vivace internal identity-table))
  (export eval load environment interaction-environment null-environment scheme-report-environment)
  (include "eval/forms.scm"
           "eval/scopes.scm"
           "eval/patterns.scm"
           "eval/templates.scm"
           "eval/nodes.scm"
           "eval/calls.scm"
           "eval/open-calls.scm"
           "eval/expressions.scm"
           "eval/bodies.scm"
           "eval/records.scm"
           "eval/libraries.scm"
           "eval/environments.scm"))
