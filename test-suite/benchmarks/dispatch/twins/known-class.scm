;; A plain call.
(import (scheme base) (scheme read) (scheme write))
(include "../shapes.inc")

(print-total (shape make-circle) (circle-area shape))
