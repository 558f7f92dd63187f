;; The names of R5RS, with the same bindings as in the other libraries.
(define-library (scheme r5rs)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal equivalence)
          (vivace internal lists)
          (vivace internal vectors)
          (vivace internal chars)
          (vivace internal strings)
          (vivace internal symbols)
          (vivace internal unicode)
          (vivace internal numbers)
          (vivace internal ports)
          (vivace internal write)
          (vivace internal read)
          (vivace internal eval))
  (export
   ;; Syntax
   ... => _ and begin case cond define define-syntax delay do else if lambda let let* let-syntax
   letrec letrec-syntax or quasiquote quote set! syntax-rules unquote unquote-splicing
   ;; Control
   apply call-with-current-continuation call-with-values dynamic-wind force procedure? values
   ;; Equivalence and booleans
   boolean? eq? equal? eqv? not
   ;; Numbers
   (rename inexact exact->inexact) (rename exact inexact->exact) * + - / < <= = > >= abs acos
   angle asin atan ceiling complex? cos denominator even? exact? exp expt floor gcd imag-part
   inexact? integer? lcm log magnitude make-polar make-rectangular max min modulo negative?
   number->string number? numerator odd? positive? quotient rational? rationalize real-part real?
   remainder round sin sqrt string->number tan truncate zero?
   ;; Pairs and lists
   append assoc assq assv car cdr cons for-each length list list-ref list-tail list? map member
   memq memv null? pair? reverse set-car! set-cdr! caar cadr cdar cddr caaar caadr cadar caddr
   cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar cadadr caddar cadddr cdaaar cdaadr
   cdadar cdaddr cddaar cddadr cdddar cddddr
   ;; Symbols
   string->symbol symbol->string symbol?
   ;; Characters
   char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>?
   char-downcase char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?
   char<=? char<? char=? char>=? char>? char? integer->char
   ;; Strings
   list->string make-string string string->list string-append string-ci<=? string-ci<? string-ci=?
   string-ci>=? string-ci>? string-copy string-fill! string-length string-ref string-set!
   string<=? string<? string=? string>=? string>? string? substring
   ;; Vectors
   list->vector make-vector vector vector->list vector-fill! vector-length vector-ref vector-set!
   vector?
   ;; Evaluation
   eval interaction-environment load null-environment scheme-report-environment
   ;; Input and output
   call-with-input-file call-with-output-file char-ready? close-input-port close-output-port
   current-input-port current-output-port display eof-object? input-port? newline open-input-file
   open-output-file output-port? peek-char read read-char with-input-from-file with-output-to-file
   write write-char))
