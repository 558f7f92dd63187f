;; What the reader and the printer must agree on.
(define-library (vivace internal notation)
  (export character-names mnemonic-escapes blank? ascii-downcase)
  (import (vivace internal syntax)
          (only (vivace internal unicode) char-whitespace? ascii-downcase))
  (begin
    (define character-names
      '((#\alarm . "alarm") (#\backspace . "backspace") (#\delete . "delete")
        (#\escape . "escape") (#\newline . "newline") (#\null . "null") (#\return . "return")
        (#\space . "space") (#\tab . "tab")))

    ;; Each character with the letter that stands for it after a backslash.
    (define mnemonic-escapes
      '((#\alarm . #\a) (#\backspace . #\b) (#\tab . #\t) (#\newline . #\n) (#\return . #\r)))

    ;; White space, or the byte-order mark that may start a file.
    (define (blank? char)
      (or (char-whitespace? char) (eq? char #\xfeff)))))
