;; Every way to place queens on a board so that none attacks another, by backtracking over lists.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (safe? column placed)
  (let loop ((rest placed) (distance 1))
    (or (null? rest)
        (and (not (= (car rest) column))
             (not (= (abs (- (car rest) column)) distance))
             (loop (cdr rest) (+ distance 1))))))

;; Adds to FOUND every solution that extends PLACED, the columns of the rows before ROW.
(define (extend size row placed found)
  (if (= row size)
      (cons (reverse placed) found)
      (do ((column 0 (+ column 1))
           (found found (if (safe? column placed)
                            (extend size (+ row 1) (cons column placed) found)
                            found)))
          ((= column size) found))))

(define (run size)
  (let ((solutions (reverse (extend size 0 '() '()))))
    (list (length solutions) (car solutions))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (run size)))
      ((= i count) (write result) (newline))))
