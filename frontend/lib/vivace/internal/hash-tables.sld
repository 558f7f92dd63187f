;; The hash tables of SRFIs 69 and 125. Entries are visited in the order of their insertion.
;;
;; A table whose equivalence is `eq?`, `eqv?` or `equal?` ignores its hash function. It hashes by
;; address each key that its equivalence compares by identity, and the others by their contents.
(define-library (vivace internal hash-tables)
  (import (scheme base)
          (scheme char)
          (vivace internal syntax)
          (only (vivace internal control) wrong-argument raise-error)
          (only (vivace internal equivalence) equal-only-to-itself? equal-objects?)
          (vivace internal arguments)
          (vivace internal numeric-vectors)
          (vivace internal list-walk)
          (vivace internal table)
          (vivace internal hashing))
  (export hash-table-with hash-table-with-standard-hash add-alist!
          hash-table? hash-table-equivalence-function hash-table-hash-function
          hash-table-contains? hash-table-empty? hash-table-mutable? hash-table-size
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          hash-table-intern! hash-table-update! hash-table-update!/default hash-table-pop!
          hash-table-clear! hash-table-copy hash-table-empty-copy
          hash-table-keys hash-table-values hash-table-entries hash-table->alist
          hash-table-find hash-table-count hash-table-fold hash-table-for-each hash-table-walk
          hash-table-map! hash-table-map->list hash-table-prune!
          hash-table-union! hash-table-intersection! hash-table-difference! hash-table-xor!)
  (include "hash-tables/access.scm" "hash-tables/whole.scm"))
