;; What the reader and the printer must agree on.
(define-library (vivace internal notation)
  (export character-names mnemonic-escapes blank? ascii-downcase)
  (import (vivace internal syntax))
  (begin
    (define character-names
      '((#\alarm . "alarm") (#\backspace . "backspace") (#\delete . "delete")
        (#\escape . "escape") (#\newline . "newline") (#\null . "null") (#\return . "return")
        (#\space . "space") (#\tab . "tab")))

    ;; Each character with the letter that stands for it after a backslash.
    (define mnemonic-escapes
      '((#\alarm . #\a) (#\backspace . #\b) (#\tab . #\t) (#\newline . #\n) (#\return . #\r)))

    ;; Unicode's white space, and the byte-order mark.
    (define (blank? char)
      (let ((code (char->integer char)))
        (or (%fx= code 32)
            (%fx-index? (%fx- code 9) 5)
            (%fx-index? (%fx- code #x2000) 11)
            (case code
              ((#x85 #xa0 #x1680 #x2028 #x2029 #x202f #x205f #x3000 #xfeff) #t)
              (else #f)))))

    (define (ascii-downcase char)
      (let ((code (char->integer char)))
        (if (%fx-index? (%fx- code 65) 26)
            (%integer->char (%fx+ code 32))
            char)))))
