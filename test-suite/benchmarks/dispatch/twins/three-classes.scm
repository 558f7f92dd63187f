;; The same choice, written by hand.
(import (scheme base) (scheme read) (scheme write))
(include "../shapes.inc")

(print-total (shape make-any-shape)
  (cond ((circle? shape) (circle-area shape))
        ((box? shape) (box-area shape))
        (else (wedge-area shape))))
