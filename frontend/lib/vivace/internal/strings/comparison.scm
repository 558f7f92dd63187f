;; Comparing strings.

;; Negative, zero or positive, by the order of code points.
(define (compare-strings a b) (%c-call "vv_string_compare" (object object) int a b))

(define-comparison (string=? a b) check-string (same-characters? a b))
(define-comparison (string<? a b) check-string (%fx< (compare-strings a b) 0))
(define-comparison (string>? a b) check-string (%fx< 0 (compare-strings a b)))
(define-comparison (string<=? a b) check-string (%fx<= (compare-strings a b) 0))
(define-comparison (string>=? a b) check-string (%fx<= 0 (compare-strings a b)))
