;; The numeric tower.
;;
;; Every number has one form. A bignum lies outside the range of fixnums. A ratnum is in lowest
;; terms, with a denominator above one. A compnum has two flonum parts, or two exact parts of which
;; the imaginary one is not zero.
;;
;; Flow analysis merges all the callers of a procedure. So each standard procedure dispatches on
;; the kind of its operands where it is called, to helpers that each yield as few kinds as they can,
;; and a branch for a kind is guarded by a test for that kind, so that it vanishes with the kind.
(define-library (vivace internal numbers)
  (import (vivace internal syntax)
          (only (vivace internal control) values wrong-argument out-of-range raise-error)
          (only (vivace internal strings) string-append string-copy))

  (export + - * / = < > <= >= max min abs square
          complex? rational? integer? exact? inexact? finite? infinite? nan?
          zero? positive? negative? odd? even?
          floor/ floor-quotient floor-remainder truncate/ truncate-quotient truncate-remainder
          gcd lcm numerator denominator floor ceiling truncate round rationalize
          exact (rename exact inexact->exact) (rename inexact exact->inexact)
          exact-integer-sqrt sqrt expt exp log sin cos tan asin acos atan
          make-rectangular make-polar real-part imag-part magnitude angle
          number->string string->number)

  ;; The hooks of compiled code.
  (export generic-add generic-subtract generic-multiply generic-divide
          generic-quotient generic-remainder generic-modulo
          generic-and generic-or generic-xor generic-shift
          generic-equal? generic-less? generic-less-or-equal? generic-inexact generic-eqv?)

  ;; For the reader.
  (export parse-number)

  ;; For the other numeric libraries.
  (export define-folding define-chained both either libm
          checked-number checked-real checked-integer checked-fixnum checked-flonum
          division-by-zero integer-power
          least-fixnum greatest-fixnum fits-shifted? shift-left
          flonum-finite? flonum-nan? flonum-integer? scale-flonum)

  (include "numbers/syntax.scm"
           "numbers/flonums.scm"
           "numbers/integers.scm"
           "numbers/bits.scm"
           "numbers/ratnums.scm"
           "numbers/compnums.scm"
           "numbers/exactness.scm"
           "numbers/generic.scm"
           "numbers/arithmetic.scm"
           "numbers/predicates.scm"
           "numbers/division.scm"
           "numbers/transcendental.scm"
           "numbers/powers.scm"
           "numbers/print.scm"
           "numbers/parse.scm"))
