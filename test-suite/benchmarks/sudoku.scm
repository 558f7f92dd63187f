;; Solves a sudoku by backtracking, always from the cell with the fewest candidates.
;; Input: a repeat count, then the 81 cells as a string, with a dot for an empty one.

(import (scheme base) (scheme char) (scheme read) (scheme write))

(define (range from to)
  (if (< from to) (cons from (range (+ from 1) to)) '()))

(define (keep wanted? items)
  (cond ((null? items) '())
        ((wanted? (car items)) (cons (car items) (keep wanted? (cdr items))))
        (else (keep wanted? (cdr items)))))

(define (row cell) (quotient cell 9))
(define (column cell) (remainder cell 9))
(define (square-of cell) (+ (* 3 (quotient (row cell) 3)) (quotient (column cell) 3)))

(define cells (range 0 81))
(define digits (range 1 10))

(define peers
  (list->vector
   (map (lambda (cell)
          (keep (lambda (other)
                  (and (not (= cell other))
                       (or (= (row cell) (row other))
                           (= (column cell) (column other))
                           (= (square-of cell) (square-of other)))))
                cells))
        cells)))

(define (candidates grid cell)
  (let ((taken (make-vector 10 #f)))
    (for-each (lambda (peer) (vector-set! taken (vector-ref grid peer) #t))
              (vector-ref peers cell))
    (keep (lambda (digit) (not (vector-ref taken digit))) digits)))

;; An empty cell and its candidates, or #f twice when the grid is full.
(define (tightest grid)
  (let loop ((rest cells) (best #f) (best-candidates #f))
    (cond ((null? rest) (values best best-candidates))
          ((zero? (vector-ref grid (car rest)))
           (let ((found (candidates grid (car rest))))
             (if (or (not best) (< (length found) (length best-candidates)))
                 (loop (cdr rest) (car rest) found)
                 (loop (cdr rest) best best-candidates))))
          (else (loop (cdr rest) best best-candidates)))))

(define (solve grid)
  (call/cc
   (lambda (return)
     (let search ()
       (let-values (((cell choices) (tightest grid)))
         (unless cell (return grid))
         (for-each (lambda (digit) (vector-set! grid cell digit) (search)) choices)
         (vector-set! grid cell 0)
         #f)))))

(define (run puzzle)
  (let ((grid (vector-map (lambda (char) (or (digit-value char) 0)) (string->vector puzzle))))
    (apply string-append (map number->string (vector->list (solve grid))))))

(let* ((count (read))
       (puzzle (read)))
  (do ((i 0 (+ i 1))
       (result #f (run puzzle)))
      ((= i count) (write result) (newline))))
