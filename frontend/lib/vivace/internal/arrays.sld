;; Arrays of any rank and element type. One of rank one is a vector, a string, a bytevector or a
;; packed vector. Any other is a grid: a record around a store of the same sort.
;;
;; Each procedure asks what its array is, and has a branch for every answer. A call gets its own
;; copy, of which flow analysis keeps the branches that can run there: usually one, and no test.
(define-library (vivace internal arrays)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal lists)
          (vivace internal numbers)
          (vivace internal deferral)
          (vivace internal speculation)
          (vivace internal elements)
          (vivace internal numeric-vectors)
          (vivace internal packed-vectors))
  (export make-array array? array-rank array-dimension array-dimensions aref aset!
          array-map array-fold array-of?)
  (include "arrays/types.scm" "arrays/making.scm" "arrays/indexing.scm" "arrays/mapping.scm"))
