;; Methods of `write` and `display` for structures, at any depth of a datum.
;; stdout: (#<point> #<box>)
;; stdout: (<1 "a"> #(<2 <3 #\b>>) . #<box>)
;; stdout: (#<point> [x] [[y]])
;; stdout: (origin <1 2> 5 "text" something)
;; stdout: #0=(1 . #0#)
(define-structure point x y)
(define-structure box contents)

(define (show datum) (write datum) (newline))

(show (list (make-point 1 2) (make-box 1)))

(define-write-method point?
  (lambda (point port)
    (display "<" port)
    (write (point-x point) port)
    (display " " port)
    (write (point-y point) port)
    (display ">" port)
    42))
(show (cons (make-point 1 "a") (cons (vector (make-point 2 (make-point 3 #\b))) (make-box 1))))

(define-display-method box?
  (lambda (box port)
    (for-each (lambda (part) (display part port)) (list "[" (box-contents box) "]"))))
(display (list (make-point 1 2) (make-box "x") (make-box (make-box #\y))))
(newline)

;; The latest method that applies is chosen, and only for a structure.
(define-write-method (lambda (object) (and (point? object) (eqv? (point-y object) 0)))
  (lambda (point port) (display "origin" port)))
(define-write-method (lambda (object) (not (point? object)))
  (lambda (object port) (display "something" port)))
(show (list (make-point 0 0) (make-point 1 2) 5 "text" (make-box 1)))

(define ring (list 1))
(set-cdr! ring ring)
(show ring)
