;; `eval` gets the user's libraries, whatever their names, but not the layers beneath the standard ones.
;; stdout: (3 4 refused refused)
(define-library (my internal tools)
  (export next)
  (import (scheme base))
  (begin (define (next n) (+ n 1))))

(import (scheme base) (scheme eval) (scheme write) (my internal tools)
        (only (vivace primitives) %fx+) (only (vivace internal write) cyclic?))

(define (try expression library)
  (guard (condition ((error-object? condition) 'refused))
    (eval expression (environment library))))

(write (list (%fx+ 1 2)
             (try '(next 3) '(my internal tools))
             (try '(%fx+ 1 2) '(vivace primitives))
             (try '(cyclic? 1) '(vivace internal write))))
(newline)
