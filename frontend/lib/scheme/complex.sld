;; The parts of complex numbers.
(define-library (scheme complex)
  (import (vivace internal numbers))
  (export angle imag-part magnitude make-polar make-rectangular real-part))
