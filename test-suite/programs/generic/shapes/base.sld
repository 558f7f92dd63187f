(define-library (shapes base)
  (import (scheme base) (vivace generic))
  (export shape shape-name area describe total-area)
  (begin
    (define-record-type shape #f shape? (name shape-name))
    (define-generic (area s))
    (define-generic (describe s))
    (define-method (describe (s shape)) (list (shape-name s) (area s)))
    (define (total-area shapes) (apply + (map area shapes)))))
