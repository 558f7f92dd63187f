;; A correct program gives the same output with its checks dropped, bignums from the library included.
;; flags: --unchecked all
;; stdin: #(1 2 3 4) "text" (5 6)
;; stdout: 30 116 6
;; stdout: 1267650600228229401496703205376
;; mir: sum-of-squares lacks fail
;; mir: sum-of-squares lacks overflows
;; mir: pick lacks fail
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (sum-of-squares v)
  (%never-inline)
  (do ((i 0 (+ i 1)) (sum 0 (+ sum (* (vector-ref v i) (vector-ref v i)))))
      ((= i (vector-length v)) sum)))

(define (pick text items)
  (%never-inline)
  (display (char->integer (string-ref text 3)))
  (display " ")
  (display (cadr items)))

(display (sum-of-squares (read)))
(display " ")
(let* ((text (read)) (items (read))) (pick text items))
(newline)
(display (expt 2 100))
(newline)
