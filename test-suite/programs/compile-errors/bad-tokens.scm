;; compile-error: `#\bogus` is not a character
;; compile-error: `\q` is not a valid escape
;; compile-error: its denominator is zero
;; compile-error: `#z` is not valid syntax
;; compile-error: this string has no closing
(list #\bogus "\q" 1/0 #z)
(display "no end)
