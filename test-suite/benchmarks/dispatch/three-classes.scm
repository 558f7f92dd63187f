;; A generic call with three possible classes.
(import (scheme base) (scheme read) (scheme write) (vivace generic))
(include "shapes.inc" "methods.inc")

(print-total (shape make-any-shape) (area shape))
