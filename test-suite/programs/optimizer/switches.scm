;; `case` and chains of comparisons jump through a table, whatever kind of key arrives.
;; stdin: (add neg jump other 3 -2 9 1.5 #\b #\x "add" (add) 100000000)
;; mir: opcode has switch
;; mir: small has switch
;; mir: vowel has switch
;; mir: scattered has switch
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define keys (read))

(define (opcode key)
  (%never-inline)
  (case key
    ((add sub) 'binary)
    ((neg) 'unary)
    ((load store add) 'memory)
    ((jump) 'control)
    (else '-)))

(define (small key)
  (%never-inline)
  (case key ((-2) 'a) ((-1) 'b) ((0) 'c) ((2) 'd) ((3) 'e) (else '-)))

(define (vowel key)
  (%never-inline)
  (cond ((eq? key #\a) 1)
        ((eq? key #\b) 2)
        ((eq? key #\e) 3)
        ((eq? key #\i) 4)
        ((eq? key #\o) 5)
        (else '-)))

(define (scattered key)
  (%never-inline)
  (case key ((3) 'a) ((900) 'b) ((-70000) 'c) ((100000000) 'd) ((5000) 'e) (else '-)))

(for-each (lambda (classify) (write (map classify keys)) (newline))
          (list opcode small vowel scattered))
;; stdout: (binary unary control - - - - - - - - - -)
;; stdout: (- - - - e a - - - - - - -)
;; stdout: (- - - - - - - - 2 - - - -)
;; stdout: (- - - - a - - - - - - - d)
