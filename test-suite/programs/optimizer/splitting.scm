;; A procedure gets a copy for each sort of arguments, so one use does not spoil another's types.
;; stdout: (6.0 (b a) 3 #t 2.5 second)
;; mir: total has fl+
;; mir: total lacks is flonum
;; mir: corner lacks is vector
;; mir: answer lacks eq?
(import (scheme base) (scheme write) (only (vivace primitives) %never-inline))

;; Recursive, and so never inlined.
(define (flip items tail)
  (if (null? items) tail (flip (cdr items) (cons (car items) tail))))

(define (total items)
  (%never-inline)
  (if (null? items) 0.0 (+ (car items) (total (cdr items)))))

;; As a value, a copy is still its original.
(define (find-self items)
  (if (null? items) find-self (find-self (cdr items))))

;; The vectors of a literal have a type for each level.
(define (corner rows)
  (%never-inline)
  (vector-ref (vector-ref rows 0) 0))

;; Flow analysis knows which symbols arrive.
(define (answer message)
  (%never-inline)
  (case message
    ((never) 'first)
    (else 'second)))

(write (list (total (flip (list 1.0 2.0 3.0) '()))
             (flip (list 'a 'b) '())
             (length (flip (list 1 2 3) '()))
             (eq? (find-self (list 1.0)) (find-self (list 'a)))
             (corner '#(#(2.5) #(3.5)))
             (answer 'always)))
(newline)
