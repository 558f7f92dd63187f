;; The types of element that arrays hold, and how each lies in a store.
;;
;; (with-element-type TAG (MACRO ARGUMENT ...)) appends the type's row to the use of a macro:
;;
;;   (tag description fits? convert make-store load store!)
;;
;; `convert` makes an element of a value that `fits?`. `(make-store who size)` leaves the elements
;; unset. `load` and `store!` take a store and an index that has been checked.
(define-library (vivace internal elements)
  (import (vivace internal syntax)
          (vivace internal control)
          (only (vivace internal strings) make-string string-set!)
          (vivace internal numbers))
  (export with-element-type)
  (include "arrays/element-types.scm" "arrays/element-access.scm"))
