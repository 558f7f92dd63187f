;; SRFI 13: strings. A name that R7RS or SRFI 69 also has is the same binding.
(define-library (srfi 13)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk)
          (vivace internal lists)
          (vivace internal vectors)
          (vivace internal strings)
          (vivace internal unicode)
          (only (vivace internal hashing) string-hash)
          (srfi 14))
  (export
   string? make-string string string->list list->string string-length string-ref string-set!
   string-copy string-copy! string-fill! string-append string-map string-for-each
   string-upcase string-downcase

   string-tabulate reverse-list->string string-join string-unfold string-unfold-right
   substring/shared string-take string-drop string-take-right string-drop-right
   string-pad string-pad-right string-reverse string-reverse!
   string-concatenate string-concatenate/shared string-append/shared
   string-concatenate-reverse string-concatenate-reverse/shared
   xsubstring string-xcopy! string-replace

   string-null? string-every string-any string-index string-index-right string-skip
   string-skip-right string-count string-trim string-trim-right string-trim-both
   string-filter string-delete string-tokenize string-fold string-fold-right string-for-each-index
   string-map! string-titlecase string-titlecase! string-upcase! string-downcase!

   string-compare string-compare-ci string= string<> string< string> string<= string>=
   string-ci= string-ci<> string-ci< string-ci> string-ci<= string-ci>= string-hash string-hash-ci
   string-prefix-length string-suffix-length string-prefix-length-ci string-suffix-length-ci
   string-prefix? string-suffix? string-prefix-ci? string-suffix-ci?
   string-contains string-contains-ci make-kmp-restart-vector kmp-step string-kmp-partial-search

   string-parse-start+end string-parse-final-start+end let-string-start+end
   check-substring-spec substring-spec-ok?)
  (include "13/ranges.scm" "13/construction.scm" "13/traversal.scm" "13/comparison.scm"
           "13/search.scm"))
