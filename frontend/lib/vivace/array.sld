;; Multi-dimensional arrays with typed elements.
(define-library (vivace array)
  (import (vivace internal arrays))
  (export make-array array? array-rank array-dimension array-dimensions aref aset!
          array-map array-fold))
