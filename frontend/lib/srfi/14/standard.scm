;; The standard sets. Those with a predicate in (scheme char) agree with it.

(define char-set:empty (make-char-set #()))
(define char-set:full (make-char-set all-scalar-values))
(define char-set:ascii (make-char-set #(0 #x80)))
(define char-set:iso-control (make-char-set #(0 #x20 #x7f #xa0)))
(define char-set:hex-digit (string->char-set "0123456789abcdefABCDEF"))

(define char-set:lower-case (make-char-set lower-case-boundaries))
(define char-set:upper-case (make-char-set upper-case-boundaries))
(define char-set:title-case (make-char-set title-case-boundaries))
(define char-set:letter (make-char-set letter-boundaries))
(define char-set:digit (make-char-set digit-boundaries))
(define char-set:punctuation (make-char-set punctuation-boundaries))
(define char-set:symbol (make-char-set symbol-boundaries))
(define char-set:graphic (make-char-set graphic-boundaries))
(define char-set:whitespace (make-char-set whitespace-boundaries))
(define char-set:blank (make-char-set blank-boundaries))

(define char-set:letter+digit (char-set-union char-set:letter char-set:digit))
(define char-set:printing (char-set-union char-set:graphic char-set:whitespace))
