;; Transcendental functions, and tests for infinities and NaNs.
(define-library (scheme inexact)
  (import (vivace internal numbers))
  (export acos asin atan cos exp finite? infinite? log nan? sin sqrt tan))
