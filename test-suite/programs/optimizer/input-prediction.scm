;; That `read` can make floats is no reason to expect one in the program's own integers.
;; stdin: 2
;; stdout: 9
;; mir: total lacks flonum
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (total items count)
  (%never-inline)
  (do ((i 0 (+ i 1))
       (sum 0 (+ sum (vector-ref items i))))
      ((= i count) sum)))

(define rows (map list->vector (list (list 4 5 6) (list 1 2 3))))
(write (total (car rows) (read)))
(newline)
