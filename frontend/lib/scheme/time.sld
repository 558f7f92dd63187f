;; Clocks.
(define-library (scheme time)
  (import (vivace internal system))
  (export current-jiffy current-second jiffies-per-second))
