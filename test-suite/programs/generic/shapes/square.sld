(define-library (shapes square)
  (import (scheme base) (vivace generic) (rename (shapes base) (area size)))
  (export square-shape make-square)
  (begin
    (define-record-type (square-shape shape) (make-square name side) #f (side square-side))
    (define-method (size (s square-shape)) (* (square-side s) (square-side s)))))
