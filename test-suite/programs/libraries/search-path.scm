;; flags: -I lib -A appended -D metric
(import (scheme base) (scheme write) (shapes square) (shapes circle) (srfi 1) (parts beside))

(define (show . values)
  (write values)
  (newline))

(show square-source circle-source beside-source (fold))
(show (area 3) unit (cond-expand (metric 'defined) (else 'undefined)))
(define (local) (include "parts/local.scm") (+ included 1))
(show (local))
