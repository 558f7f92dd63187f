;; Calls, returns and definitions that are errors, or nearly so, never corrupt the program.
;; warning: but gets multiple values
(import (scheme base) (scheme write))

(define-syntax try
  (syntax-rules ()
    ((_ expression ...)
     (begin (write (list (guard (raised ((error-object? raised) 'error)) expression) ...))
            (newline)))))

;; Several values, or none, where one is expected or none is wanted.
;; stdout: (error error () 3)
(try (+ 1 (values 1 2))
     (car (call/cc (lambda (k) (k))))
     (call-with-values (lambda () (values 1 2) (values)) list)
     (begin (call/cc (lambda (k) (k 1 2))) 3))

;; A variable that is read before its definition has run.
;; stdout: (error error 1)
(try (letrec ((a (lambda () b)) (b (a))) b)
     (letrec* ((a b) (b 1)) a)
     (letrec* ((a (lambda () b)) (c (list a)) (b 1)) ((car c))))

;; The wrong number of arguments, for what would otherwise be a jump.
;; stdout: (error error error error)
(try (let loop ((i 0)) (if (< i 3) (loop) i))
     (call/cc (lambda () 1))
     (apply (lambda (a b c d e f g h . more) h) 1 2 '(3 4 5 6 7))
     (let-values (((a b) (values 1 2 3))) a))

;; A rest list is never the list that was applied.
;; stdout: ((1 2) (7 8))
(try (let ((arguments (list 1 2)))
       (apply (lambda all (set-car! all 'changed)) arguments)
       arguments)
     (let ((arguments (list 1 2 3 4 5 6 7 8)))
       (apply (lambda (a b c d e f . more) (set-car! more 'changed)) arguments)
       (list-tail arguments 6)))

;; An operand that never returns ends the call, after the operands before it.
;; stdout: (left error (before))
(try (call/cc (lambda (k) (car (k 'left))))
     (+ 1.5 (vector-ref (vector) 0))
     (let ((log '()))
       (call/cc (lambda (k)
                  (list (set! log (cons 'before log)) (k #f) (set! log (cons 'after log)))))
       log))

;; A jump out of an extent runs its after thunk, and leaves its handler behind.
;; stdout: ((out in) error)
(try (let ((log '()))
       (call/cc (lambda (k)
                  (dynamic-wind (lambda () (set! log (cons 'in log)))
                                (lambda () (k #f))
                                (lambda () (set! log (cons 'out log))))))
       log)
     (begin (call/cc (lambda (k) (with-exception-handler (lambda (raised) 0) (lambda () (k #f)))))
            (raise-continuable (guard (raised (#t raised)) (error "for the outer guard")))))

;; A definition that nothing uses still has its effects.
;; stdout: first second
(define unused-procedure (or (begin (display "first ") #f) (lambda () 1)))
(define unused-parameter (make-parameter "second\n" display))
