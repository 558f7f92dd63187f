;; A displaced vector shares a range of another, and is a vector to every procedure.
;; flags: -I lib
;; stdout: (#(a b 4) . #(b 4))#(x #())
;; stdout: checked
;; stderr: vector-ref: argument out of range: 3
;; exit: 70
(include "expect")

(define whole (vector 0 1 2 3 4 5))
(define part (make-displaced-vector whole 2 3))
(define inner (make-displaced-vector part 1 2))

(vector-set! part 0 'a)
(ref! whole 3 'b)
(expect (list whole part inner) '(#(0 1 a b 4 5) #(a b 4) #(b 4)))
(expect (map vector? (list part whole '(1))) '(#t #t #f))
(expect (list (vector-length part) (length inner) (vector-ref inner 1) (ref part 1)) '(3 2 4 b))
(expect (list (vector->list part) (reverse part) (sub part 1 2) (append inner whole inner))
        '((a b 4) #(4 b a) #(b) #(b 4 0 1 a b 4 5 b 4)))
(expect (list (equal? part '#(a b 5)) (equal? '#(b 4) inner) (eq? part (copy part))) '(#f #t #f))
(expect (list (member inner '(1 #(b 4))) (assoc '#(b 4) (list (cons inner 1))))
        '((#(b 4)) (#(b 4) . 1)))

(write (cons part inner))
(display (vector "x" (make-displaced-vector whole 6 0)))
(newline)

(define snapshot (vector-copy inner))
(fill! inner 7)
(expect (list whole snapshot) '(#(0 1 a 7 7 5) #(b 4)))

;; The rows of a matrix of bare doubles.
(define matrix (make-vector 6 1.5))
(define (row index) (make-displaced-vector matrix (* 3 index) 3))
(vector-fill! (row 1) 2.5)
(expect (+ (vector-ref (row 0) 2) (vector-ref (row 1) 0) (vector-ref matrix 5)) 6.5)

(report)
(vector-ref part (+ 2 (vector-length argv)))
