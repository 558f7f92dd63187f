;; Breaks a text into lines, and counts them for several widths.
(import (scheme base) (scheme write))

(define (make-words count)
  (do ((i 0 (+ i 1))
       (words '() (cons (make-string (+ 1 (modulo (* i i) 9)) #\x) words)))
      ((>= i count) words)))

(define (count-lines words width)
  (let loop ((words words) (column 0) (lines 1))
    (if (= (length words) 0) ;~ cause: (= (length words) 0) => (null? words)
        lines
        (let ((end (+ column (string-length (car words)))))
          (if (> end width)
              (loop (cdr words) (+ (string-length (car words)) 1) (+ lines 1))
              (loop (cdr words) (+ end 1) lines))))))

(define words (make-words 300))

(do ((width 20 (+ width 20)))
    ((> width 100))
  (display (count-lines words width))
  (newline))
