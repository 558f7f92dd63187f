;; A vector's length is known from where it is made, and a list that nothing changes is not circular.
;; stdin: 2
;; mir: second-of lacks fail
;; mir: third-of has fail
;; mir: cell lacks vector-length
;; mir: count-plain lacks reject-cycle
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define two (read))

(define-syntax show
  (syntax-rules ()
    ((_ expression)
     (begin (write (guard (e (#t (error-object-message e))) expression))
            (newline)))))

(define rows (list (vector 'a two) (vector 'b 'c two) '#(d e f g)))

(define (second-of v) (%never-inline) (vector-ref v 1))
(define (third-of v) (%never-inline) (vector-ref v 2))

;; stdout: (2 c e)
(show (map second-of rows))
;; stdout: "vector-ref: index out of range:"
(show (map third-of rows))
;; stdout: (2 3 4)
(show (map vector-length rows))

(define board (make-vector 3 'empty))

(define (cell index) (%never-inline) (vector-ref board index))

;; stdout: empty
(show (cell two))
;; stdout: "vector-ref: index out of range:"
(show (cell (+ two 1)))

(define (count-plain items)
  (%never-inline)
  (let ((count 0))
    (for-each (lambda (item) (set! count (+ count 1))) items)
    count))

;; stdout: 3
(show (count-plain rows))

(define ring (list 1 2 two))
(set-cdr! (cddr ring) (cdr ring))

;; stdout: "length: expected a list, but it is circular"
(show (length (cons 0 ring)))
;; stdout: "memq: expected a list, but it is circular"
(show (memq two '(a . #0=(b c . #0#))))
;; stdout: "length: expected a list, but it is circular"
(show (length (read (open-input-string "(a . #0=(b . #0#))"))))

;; This program changes no string, so a symbol's name needs no copy.
;; mir: name-of lacks make
;; mir: name-of lacks call copy
;; stdout: "two"
(define (name-of symbol)
  (%never-inline)
  (symbol->string symbol))
(show (name-of (if (= two 2) 'two 'other)))
