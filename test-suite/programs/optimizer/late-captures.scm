;; Only a definition that a continuation can run again is treated as assigned.
;; stdout: (10 1)(10 2)
;; mir: scaled lacks global
(import (scheme base) (scheme write) (only (vivace primitives) %never-inline))

(define first car)
(define again #f)
(define (mark) (call/cc (lambda (k) (set! again k) 1)))
(define count (mark))
(define same-count count)

(define (scaled items)
  (%never-inline)
  (* 10 (first items)))

(define (show) (write (list (scaled '(1)) same-count)))

(show)
(if (= count 1) (again 2) (newline))
