(define-library (vivace declare)
  (import (vivace primitives))
  (export declare declaim the))
