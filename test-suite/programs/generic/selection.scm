;; A method is chosen at compile time, by an inline test or by a table, as the classes allow.
;; stdin: 2
;; stdout: (8 (1 2 8) 84 3)
;; mir: known lacks weight
;; mir: known lacks is record
;; mir: few lacks weight
;; mir: few lacks fail
;; mir: few lacks raise-error
;; mir: many has call weight
;; mir: build has make record crate
;; mir: build lacks make record item
(import (scheme base) (scheme read) (scheme write) (vivace declare) (vivace generic))

(declaim (notinline known few many many-again build))

(define-record-type item (make-item label) item? (label item-label))
(define-record-type (crate item) (make-crate label side) crate? (side crate-side))

(define-generic (weight thing))
(define-method (weight (c crate)) (* (crate-side c) (crate-side c) (crate-side c)))

(define-syntax define-coins
  (syntax-rules ()
    ((_ (coin make grams) ...)
     (begin (define-record-type coin (make) #f) ...
            (define-method (weight (c coin)) grams) ...))))

(define-coins (a make-a 1) (b make-b 2) (c make-c 3) (d make-d 5) (e make-e 6) (f make-f 7)
              (g make-g 9) (h make-h 11) (i make-i 12) (j make-j 20))

(define (build side) (make-crate 'new side))
(define (known thing) (weight thing))
(define (few thing) (weight thing))
(define (many thing) (weight thing))
(define (many-again thing) (weight thing))

(let* ((crate (build (read)))
       (things (list (make-a) (make-b) (make-c) (make-d) (make-e) (make-f)
                     (make-g) (make-h) (make-i) (make-j) crate)))
  (write (list (known crate)
               (map few (list (make-a) (make-b) crate))
               (apply + (map many things))
               (many-again (list-ref things (crate-side crate)))))
  (newline))
