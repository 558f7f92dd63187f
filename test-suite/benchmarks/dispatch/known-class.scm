;; A generic call whose class is known.
(import (scheme base) (scheme read) (scheme write) (vivace generic))
(include "shapes.inc" "methods.inc")

(print-total (shape make-circle) (area shape))
