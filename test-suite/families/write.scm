;; `write` and `display`, to string ports.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(include "common/data.scm")

(define (printed print datum)
  (let ((port (open-output-string)))
    (print datum port)
    (get-output-string port)))

(define sharing
  (let ((shared (vector-of 100 list)))
    (list-of (part 4) (lambda (i) (list i (vector-ref shared (random-below 100)))))))

(define (print-table rows port)
  (times (i rows)
    (display "row " port)
    (display i port)
    (display #\tab port)
    (display (vector-ref vocabulary (remainder i 500)) port)
    (newline port)))

(job "integers" 4 (printed write integers))
(job "floats" 5 (printed write floats))
(job "symbols" 4 (printed write symbols))
(job "strings" 3 (printed write strings))
(job "strings with escapes" 7 (printed write escaped-strings))
(job "strings, not Latin" 4 (printed write wide-strings))
(job "records" 4 (printed write records))
(job "display, a tree" 5 (printed display strings))
(job "display, atoms" 14 (printed print-table (part 4)))
(job "write-shared" 5 (positive? (string-length (printed write-shared sharing))))
