;; An access is one typed load, with declared dimensions folded into its index.
;; stdin: (4 5) 1 2
;; stdout: (1.5 -7)
;; mir: cell has bytes-float-ref
;; mir: cell has , 5
;; mir: undeclared has bytes-signed-ref
;; mir: undeclared lacks is record
;; mir: undeclared lacks bytes-float-ref
(import (scheme base) (scheme read) (scheme write) (vivace array) (vivace declare))

(declaim (notinline cell undeclared))

(define (cell table i j)
  (declare (type (simple-array double-float (4 5)) table))
  (aref table i j))

(define (undeclared table i j)
  (aref table i j))

(let* ((dimensions (read)) (i (read)) (j (read)))
  (write (list (cell (make-array dimensions 'double-float 1.5) i j)
               (undeclared (make-array '(3 3) '(signed-byte 16) -7) i j)))
  (newline))
