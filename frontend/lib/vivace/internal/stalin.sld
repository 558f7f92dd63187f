;; The dialect of the Stalin compiler: R4RS and Stalin's extensions. docs/stalin.md describes it.
(define-library (vivace internal stalin)
  (import (rename (vivace internal syntax)
                  (eqv? standard-eqv?) (let strict-let) (let* strict-let*) (letrec strict-letrec))
          (except (scheme r5rs)
                  let let* letrec / acos append asin assoc assv equal? eqv? expt inexact->exact
                  length log make-vector member memv number->string peek-char read read-char reverse
                  sqrt string->number symbol->string write-char zero?)
          (prefix (only (scheme r5rs)
                        append expt length number->string read reverse string->number write-char
                        zero?)
                  standard-)
          (only (vivace foreign) integer->pointer null-pointer? pointer->string pointer?)
          (prefix (only (vivace foreign) foreign-procedure) standard-)
          (only (vivace internal arguments) check-string)
          (only (vivace internal control) out-of-range wrong-argument)
          (only (vivace internal lists) find-entry find-pair list-copy list-set!)
          (only (vivace internal numbers)
                both checked-real define-folding exact integer-power libm)
          (only (vivace internal ports)
                advance! byte-ahead check-textual-input check-textual-output current-error-port
                define-with-port finish-output make-narrow! port? put-raw-byte
                set-port-folds-case!)
          (only (vivace internal system) command-line emergency-exit)
          (only (vivace internal vectors) vector-append vector-copy)
          (only (srfi 151) arithmetic-shift bitwise-and bitwise-ior bitwise-not bitwise-xor))

  ;; R4RS.
  (export
   ... => _ and begin case cond define define-syntax delay do else if lambda let let* let-syntax
   letrec letrec-syntax or quasiquote quote set! syntax-rules unquote unquote-splicing
   apply call-with-current-continuation force procedure? boolean? eq? equal? eqv? not
   * + - / < <= = > >= abs acos angle asin atan ceiling complex? cos denominator even?
   exact->inexact exact? exp expt floor gcd imag-part inexact->exact inexact? integer? lcm log
   magnitude make-polar make-rectangular max min modulo negative? number->string number? numerator
   odd? positive? quotient rational? rationalize real-part real? remainder round sin sqrt
   string->number tan truncate zero?
   append assoc assq assv car cdr cons for-each length list list-ref list-tail list? map member
   memq memv null? pair? reverse set-car! set-cdr! caar cadr cdar cddr caaar caadr cadar caddr
   cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar cadadr caddar cadddr cdaaar cdaadr
   cdadar cdaddr cddaar cddadr cdddar cddddr
   string->symbol symbol->string symbol?
   char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>?
   char-downcase char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?
   char<=? char<? char=? char>=? char>? char? integer->char
   list->string make-string string string->list string-append string-ci<=? string-ci<? string-ci=?
   string-ci>=? string-ci>? string-copy string-fill! string-length string-ref string-set!
   string<=? string<? string=? string>=? string>? string? substring
   list->vector make-vector vector vector->list vector-fill! vector-length vector-ref vector-set!
   vector?
   call-with-input-file call-with-output-file char-ready? close-input-port close-output-port
   current-input-port current-output-port display eof-object? input-port? load newline
   open-input-file open-output-file output-port? peek-char read read-char with-input-from-file
   with-output-to-file write write-char)

  ;; The extensions.
  (export
   include primitive-procedure argv panic string->uninterned-symbol
   foreign-procedure pointer? integer->pointer integer->string integer->input-port
   integer->output-port
   << >> bitwise-and bitwise-not (rename bitwise-ior bitwise-or) bitwise-xor
   copy fill! ref ref! sub
   (rename standard-append list-append) list-copy list-fill! (rename standard-length list-length)
   (rename standard-reverse list-reverse) list-set! sublist string-reverse
   subvector vector-append vector-copy vector-reverse
   %end-program)

  (include "stalin/syntax.scm" "stalin/numbers.scm" "stalin/equivalence.scm" "stalin/sequences.scm"
           "stalin/ports.scm" "stalin/system.scm"))
