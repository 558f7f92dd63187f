;; Interning symbols, and taking their names.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define names (random-words latin size))
(define wide-names (random-words mixed-scripts size))
(define symbols (vector-map string->symbol names))
(define wide-symbols (vector-map string->symbol wide-names))
(define keywords (vector-of size (lambda (i) (vector-ref '#(if let define quote car x) (random-below 6)))))
(define serial 0)

(define (fresh-symbol)
  (set! serial (+ serial 1))
  (string->symbol (string-append "g" (number->string serial))))

(job "string->symbol, known" 6 (over (name names) (string->symbol name)))
(job "string->symbol, not Latin" 9
  (times (i size) (eq? (string->symbol (vector-ref wide-names i)) (vector-ref wide-symbols i))))
(job "string->symbol, new" 2 (times (i (part 4)) (fresh-symbol)))
(job "symbol->string" 66 (over (symbol symbols) (symbol->string symbol)))
(job "ordering by name" 27 (over (a b symbols) (string<? (symbol->string a) (symbol->string b))))
(job "joining names" 22
  (times (i (part 4))
    (string->symbol (string-append "make-" (symbol->string (vector-ref symbols i))))))
(job "case" 81
  (over (keyword keywords) (case keyword ((quote) 1) ((if) 2) ((let define) 3) (else 4))))
