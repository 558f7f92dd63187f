;; Eight queens with three arrays and a loop. Each entry holds the row of the queen that attacks
;; that column or diagonal, or the size of the board if none does.
(import (scheme base) (scheme write))

(define size 8)
(define columns (make-vector size size))
(define rising (make-vector (* 2 size) size))
(define falling (make-vector (* 2 size) size))
(define solutions 0)

(define (mark! row column value)
  (vector-set! columns column value)
  (vector-set! rising (+ row column) value)
  (vector-set! falling (- (+ row size -1) column) value))

(define (place row)
  (if (= row size)
      (set! solutions (+ solutions 1))
      (do ((column 0 (+ column 1)))
          ((= column size))
        (when (and (>= (vector-ref columns column) row)
                   (>= (vector-ref rising (+ row column)) row)
                   (>= (vector-ref falling (- (+ row size -1) column)) row))
          (mark! row column row)
          (place (+ row 1))
          (mark! row column size)))))

(place 0)
(display solutions)
(newline)
