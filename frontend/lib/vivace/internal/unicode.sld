;; The procedures of (scheme char). ASCII is handled here, and the rest by tables in the runtime.
(define-library (vivace internal unicode)
  (import (vivace internal syntax)
          (vivace internal arguments)
          (vivace internal strings))
  (export char-alphabetic? char-numeric? char-whitespace? char-upper-case? char-lower-case?
          digit-value char-upcase char-downcase char-foldcase
          char-ci=? char-ci<? char-ci>? char-ci<=? char-ci>=?
          string-upcase string-downcase string-foldcase
          string-ci=? string-ci<? string-ci>? string-ci<=? string-ci>=?
          ascii-downcase)
  (begin
    ;; Defines a procedure of one character by its two cases, which see the character's `code`.
    (define-syntax define-by-code
      (syntax-rules ()
        ((_ (name code) ascii-case other-case)
         (define (name char)
           (check-char 'name char)
           (let ((code (char->integer char)))
             (if (%fx< code 128) ascii-case other-case))))))

    (define-syntax between?
      (syntax-rules ()
        ((_ first code last)
         (%fx-index? (%fx- code (char->integer first))
                     (%fx+ (%fx- (char->integer last) (char->integer first)) 1)))))

    (define ascii-case-bit 32)

    (define (flip-case char)
      (%integer->char (%fxxor (char->integer char) ascii-case-bit)))

    (define (ascii-upcase char)
      (if (between? #\a (char->integer char) #\z) (flip-case char) char))

    (define (ascii-downcase char)
      (if (between? #\A (char->integer char) #\Z) (flip-case char) char))

    ;; ---- Characters ----

    (define-by-code (char-alphabetic? code)
      (between? #\a (%fxor code ascii-case-bit) #\z)
      (%c-call "vv_char_is_alphabetic" (int) bool code))

    (define-by-code (char-numeric? code)
      (between? #\0 code #\9)
      (%fx<= 0 (%c-call "vv_char_digit_value" (int) int code)))

    (define-by-code (char-whitespace? code)
      (or (%fx= code (char->integer #\space)) (between? #\tab code #\return))
      (%c-call "vv_char_is_whitespace" (int) bool code))

    (define-by-code (char-upper-case? code)
      (between? #\A code #\Z)
      (%c-call "vv_char_is_upper_case" (int) bool code))

    (define-by-code (char-lower-case? code)
      (between? #\a code #\z)
      (%c-call "vv_char_is_lower_case" (int) bool code))

    (define-by-code (digit-value code)
      (and (between? #\0 code #\9) (%fx- code (char->integer #\0)))
      (let ((value (%c-call "vv_char_digit_value" (int) int code)))
        (and (%fx<= 0 value) value)))

    (define-by-code (char-upcase code)
      (ascii-upcase (%integer->char code))
      (%integer->char (%c-call "vv_char_upcase" (int) int code)))

    (define-by-code (char-downcase code)
      (ascii-downcase (%integer->char code))
      (%integer->char (%c-call "vv_char_downcase" (int) int code)))

    (define-by-code (char-foldcase code)
      (ascii-downcase (%integer->char code))
      (%integer->char (%c-call "vv_char_foldcase" (int) int code)))

    (define (folded-code char) (char->integer (char-foldcase char)))

    (define-comparison (char-ci=? a b) check-char (%fx= (folded-code a) (folded-code b)))
    (define-comparison (char-ci<? a b) check-char (%fx< (folded-code a) (folded-code b)))
    (define-comparison (char-ci>? a b) check-char (%fx< (folded-code b) (folded-code a)))
    (define-comparison (char-ci<=? a b) check-char (%fx<= (folded-code a) (folded-code b)))
    (define-comparison (char-ci>=? a b) check-char (%fx<= (folded-code b) (folded-code a)))

    ;; ---- Strings ----

    ;; The optional range is SRFI 13's. C asks for another shape if the result does not fit.
    (define-syntax define-case-conversion
      (syntax-rules ()
        ((_ name c-function)
         (define-ranged (name string) (start end (string-size string))
           (let convert ((shape (if (%string-narrow? string) (%fx- end start) (%fx- start end))))
             (let* ((result (shaped-string shape))
                    (needed (%c-call c-function (object object int int) int
                                     result string start end)))
               (if (%fx= needed shape) result (convert needed))))))))

    (define-case-conversion string-upcase "vv_string_upcase")
    (define-case-conversion string-downcase "vv_string_downcase")
    (define-case-conversion string-foldcase "vv_string_foldcase")

    (define (compare-folded a b) (%c-call "vv_string_compare_folded" (object object) int a b))

    (define-comparison (string-ci=? a b) check-string (%fx= (compare-folded a b) 0))
    (define-comparison (string-ci<? a b) check-string (%fx< (compare-folded a b) 0))
    (define-comparison (string-ci>? a b) check-string (%fx< 0 (compare-folded a b)))
    (define-comparison (string-ci<=? a b) check-string (%fx<= (compare-folded a b) 0))
    (define-comparison (string-ci>=? a b) check-string (%fx<= 0 (compare-folded a b)))))
