;; compile-error: the parent `car` is not a record type
;; compile-error: `depth` is not a field
;; compile-error: `x` is given twice
(import (scheme base))

(define-record-type point #f point? (x point-x))
(define-record-type (orphan car) make-orphan orphan?)
(define-record-type (flat point) (make-flat x depth) flat?)
(define-record-type (twin point) (make-twin x x) twin?)
