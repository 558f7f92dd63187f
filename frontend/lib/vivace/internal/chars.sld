;; The procedures of R7RS on characters that need no Unicode tables.
(define-library (vivace internal chars)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments))
  (export integer->char char=? char<? char>? char<=? char>=?)
  (begin
    (define (integer->char code)
      (if (and (%fixnum? code)
               (or (%fx-index? code #xd800)
                   (and (%fx<= #xe000 code) (%fx<= code #x10ffff))))
          (%integer->char code)
          (wrong-argument 'integer->char "a Unicode scalar value" code)))

    (define-comparison (char=? a b) check-char (eq? a b))
    (define-comparison (char<? a b) check-char (%fx< (char->integer a) (char->integer b)))
    (define-comparison (char>? a b) check-char (%fx< (char->integer b) (char->integer a)))
    (define-comparison (char<=? a b) check-char (%fx<= (char->integer a) (char->integer b)))
    (define-comparison (char>=? a b) check-char (%fx<= (char->integer b) (char->integer a)))))
