;; (scheme char), against the Unicode Character Database.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme char) (expect))

(define (those test text)
  (let loop ((chars (string->list text)) (kept '()))
    (cond ((null? chars) (list->string (reverse kept)))
          ((test (car chars)) (loop (cdr chars) (cons (car chars) kept)))
          (else (loop (cdr chars) kept)))))

(expect
 ((those char-alphabetic? "@AZ[`az{0é×λ中😀𐐀") "AZazéλ中𐐀")
 ((those char-numeric? "/09:²٣๔Ⅳ") "09٣๔")
 ((those char-whitespace? "\x8;\t\r\xe; _\x85;\xa0;\x200b;\x3000;") "\t\r \x85;\xa0;\x3000;")
 ((those char-upper-case? "aAĀāĂǅΛ1") "AĀĂΛ")
 ((those char-lower-case? "aAĀāăǅßλ1") "aāăßλ")
 ((map digit-value '(#\3 #\x664 #\xae6 #\x1d7ff #\a #\xb2)) (3 4 0 9 #f #f))
 ((string-map char-upcase "az{ÿßāĀςǅ𐐨") "AZ{ŸßĀĀΣǄ𐐀")
 ((string-map char-downcase "AZ[ŸĀāΣǅİ") "az[ÿāāσǆi")
 ((string-map char-foldcase "Aςµſẞİ") "aσμsßİ")
 ((list (char-ci=? #\Σ #\σ #\ς) (char-ci<? #\a #\B) (char-ci>? #\a #\B)) (#t #t #f)))

(expect
 ((string-upcase "plain text") "PLAIN TEXT")
 ((string-upcase "Straße ﬃ ΐ") "STRASSE FFI \x399;\x308;\x301;")
 ((list (string-upcase "abcd" 1) (string-downcase "ΑΒΓ" 1 2)) ("BCD" "β"))
 ((string-downcase "İ") "i\x307;")
 ((string-downcase "ΧΑΟΣ ΧΑΟΣΣ Σ") "χαος χαοσς σ")
 ((string-downcase "ΑΣ.Α Α.Σ.") "ασ.α α.ς.")
 ((string-foldcase "Maß ΧΑΟΣ") "mass χαοσ")
 ((list (string-ci=? "Straße" "STRASSE") (string-ci<? "abc" "ABD" "b")) (#t #t))
 ((list (string-ci>=? "a" "A") (string-ci>? "a" "A")) (#t #f)))

(expect-errors
 (char-upcase "a")
 (digit-value 1)
 (string-upcase #\a))

(report)
