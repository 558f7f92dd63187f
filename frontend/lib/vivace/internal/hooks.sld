;; What compiled code calls by itself. frontend/src/hir/hook.rs describes each.
(define-library (vivace internal hooks)
  (import (vivace internal syntax)
          (only (vivace internal control)
                run-program restart run-callback save-frame capture continuation-to fail)
          (only (vivace internal numbers)
                generic-add generic-subtract generic-multiply generic-divide
                generic-quotient generic-remainder generic-modulo
                generic-and generic-or generic-xor generic-shift
                generic-equal? generic-less? generic-less-or-equal? generic-inexact generic-eqv?)
          (only (vivace internal system) report-uncaught))
  (export start restart run-callback save-frame capture continuation-to fail report-uncaught
          generic-add generic-subtract generic-multiply generic-divide
          generic-quotient generic-remainder generic-modulo
          generic-and generic-or generic-xor generic-shift
          generic-equal? generic-less? generic-less-or-equal? generic-inexact generic-eqv?)
  (begin
    (define (start program)
      (cond-expand (fixed-nursery (%c-call "vv_fix_nursery" () void)) (else))
      (run-program program report-uncaught))))
