;; A continuation that is entered again sees the current contents of every location, and the values
;; that were computed before it was captured.
(import (scheme base) (scheme write))

(define (show value) (write value) (newline))

;; Calls (body mark), and returns to its last call of (mark value) with each of the later values.
;; Lists what body returned each time.
(define (results-of body . later)
  (let ((saved #f) (results '()))
    (let ((result (body (lambda (value) (call/cc (lambda (k) (set! saved k) value))))))
      (set! results (cons result results))
      (if (pair? later)
          (let ((next (car later)))
            (set! later (cdr later))
            (saved next))
          (reverse results)))))

;; Objects that never leave their procedure.
;; stdout: ((1 1 1) (3 3 3) (6.0 6.0 6.0))
(show (results-of (lambda (mark)
                    (let* ((variable 0) (pair (cons 0 0)) (elements (vector 0)) (step (mark 1)))
                      (set! variable (+ variable step))
                      (set-car! pair (+ (car pair) step))
                      (vector-set! elements 0 (+ (vector-ref elements 0) step))
                      (list variable (car pair) (vector-ref elements 0))))
                  2 3.0))

;; A `let` makes its locations after all of its operands.
;; stdout: (11 12)
(show (results-of (lambda (mark)
                    (let ((a 10) (b (mark 1)))
                      (set! a (+ a b))
                      a))
                  2))

;; A list that was already returned is not changed.
;; stdout: ((1 2 3) (1 two 3))
(show (results-of (lambda (mark)
                    (let copy ((rest '(1 2 3)))
                      (if (null? rest)
                          '()
                          (let ((item (if (= (car rest) 2) (mark 2) (car rest))))
                            (cons item (copy (cdr rest)))))))
                  'two))

;; A test that came before the capture says nothing about a variable assigned since.
;; stdout: (1 rejected)
(show (results-of (lambda (mark)
                    (let ((x (list 1)))
                      (and (pair? x)
                           (begin (mark #f)
                                  (let ((head (guard (raised (#t 'rejected)) (car x))))
                                    (set! x 5)
                                    head)))))
                  #f))

;; The value may be of another kind, or outside the range of the first.
;; stdout: (2 1152921504606846976 1.5 3/2)
(show (results-of (lambda (mark) (+ (mark 1) 1)) 1152921504606846975 0.5 1/2))

;; Each iteration of a loop has a location of its own.
;; stdout: ((12 11 10) (12 21 10))
(show (results-of (lambda (mark)
                    (let loop ((i 0) (readers '()))
                      (if (= i 3)
                          (map (lambda (read) (read)) readers)
                          (let ((next (+ i 1)))
                            (when (= i 1) (mark #f))
                            (set! i (+ i 10))
                            (loop (if (> next 3) 2 next) (cons (lambda () i) readers))))))
                  #f))

;; A top-level definition that runs again acts as an assignment.
;; stdout: (1 (1))
;; stdout: (2.5 (2.5 1))
(define again #f)
(define readers '())
(define (current) defined)
(define defined (call/cc (lambda (k) (set! again k) 1)))
(define reader (let ((copy defined)) (lambda () copy)))
(set! readers (cons reader readers))
(show (list (current) (map (lambda (read) (read)) readers)))
(when (eqv? defined 1) (again 2.5))
