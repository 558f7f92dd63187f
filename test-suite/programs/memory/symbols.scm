;; Symbols that nothing refers to are collected, and the others keep their identity.
;; env: VIVACE_HEAP=4M
;; no-stress
;; stdout: #t
(import (scheme base) (scheme write))

(define (nth-symbol k) (string->symbol (number->string k)))

(define kept
  (do ((k 0 (+ k 1))
       (kept '() (let ((symbol (nth-symbol k)))
                   (if (= (modulo k 1000) 0) (cons (cons k symbol) kept) kept))))
      ((= k 3000000) kept)))

(write (and (eq? (string->symbol "literal") 'literal)
            (equal? (map cdr kept) (map (lambda (entry) (nth-symbol (car entry))) kept))))
(newline)
