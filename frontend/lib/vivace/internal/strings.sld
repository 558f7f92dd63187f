;; The procedures of R7RS on strings that need no Unicode tables.
;;
;; A string is narrow, with a byte for each character, or wide. The width is never visible: a wide
;; string may hold only small characters, and then equals its narrow twin.
(define-library (vivace internal strings)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk)
          (vivace internal equivalence)
          (vivace internal lists)
          (vivace internal vectors))
  (export string make-string string-set! substring string-copy string-copy! string-fill!
          string-append string->list list->string string->vector vector->string
          string-map string-for-each string=? string<? string>? string<=? string>=?
          blank-string shaped-string copy-range move-characters! fits-narrow? concatenate-strings)
  (include "strings/storage.scm"
           "strings/building.scm"
           "strings/mapping.scm"
           "strings/comparison.scm"))
