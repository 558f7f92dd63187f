;; A loop with long steps has a guard for the last index that it reaches, which is not its bound.
;; stdin: 4
;; stdout: (#(1 0 0 0 1 0 0 0 1 0) #(0 0 0 0 1 0 0 0 1 0) "out of range" #(0 1 0 0 0 1 0 0 0 1))
;; mir: mark-up! has fxremainder
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define step (string-length (make-string (read))))

(define (mark-up! v start last step offset)
  (%never-inline)
  (do ((i start (+ i step))) ((> i last) v)
    (vector-set! v (+ i offset) 1)))

(define (mark-down! v start last step offset)
  (%never-inline)
  (do ((i start (- i step))) ((< i last) v)
    (vector-set! v (+ i offset) 1)))

(define (fresh) (make-vector 10 0))

(write (list (mark-up! (fresh) 0 11 step 0)
             (mark-up! (fresh) 0 7 step 4)
             (guard (error (#t "out of range")) (mark-up! (fresh) 0 12 step 0))
             (mark-down! (fresh) 10 -1 step -1)))
(newline)
