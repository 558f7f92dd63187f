;; Nondeterministic search. The program's variable `fail` holds the procedure that backtracks.

(define-syntax backtrack
  (syntax-rules ()
    ((_) ((%name "fail")))))

;; Runs the body, in which `(cut!)` forgets the choices made since. Backtracking past them all
;; yields `exhausted`.
(define-syntax search
  (syntax-rules ()
    ((_ cut! exhausted body ...)
     (call-with-current-continuation
      (lambda (return)
        (let* ((outer (%name "fail"))
               (cut! (lambda () (set! (%name "fail") outer))))
          (set! (%name "fail") (lambda () (cut!) (return exhausted)))
          body ...))))))

(define-syntax either
  (syntax-rules ()
    ((_) (backtrack))
    ((_ only) only)
    ((_ first other ...) (if ((%name "a-boolean")) first (either other ...)))))

(define-syntax for-effects
  (syntax-rules ()
    ((_ body ...) (search cut! #f (begin body ...) (backtrack)))))

(define-syntax all-values
  (syntax-rules ()
    ((_ body ...)
     (let ((found '()))
       (for-effects (let ((value (begin body ...))) (set! found (cons value found))))
       (reverse found)))))

(define-syntax one-value
  (syntax-rules ()
    ((_ expression) (one-value expression (backtrack)))
    ((_ expression default) (search cut! default (let ((value expression)) (cut!) value)))))

;; Also undoes the local effects on the way to the value. Choice points pass a failure on, rather
;; than trying again, while `*fail?*` is false.
(define-syntax local-one-value
  (syntax-rules ()
    ((_ expression) (local-one-value expression (backtrack)))
    ((_ expression default)
     (let ((value #f))
       (search cut! (if (%name "*fail?*") default (begin (set! (%name "*fail?*") #t) value))
         (set! value expression)
         (set! (%name "*fail?*") #f)
         (backtrack))))))

(define-syntax possibly?
  (syntax-rules ()
    ((_ body ...) (one-value (or (begin body ...) (backtrack)) #f))))

(define-syntax necessarily?
  (syntax-rules ()
    ((_ body ...)
     (let ((latest #t))
       (search cut! latest
         (set! latest (begin body ...))
         (when latest (backtrack))
         (cut!)
         #f)))))

(define-syntax upon-failure
  (syntax-rules ()
    ((_ command ...)
     (let ((outer (%name "fail")))
       (set! (%name "fail")
             (lambda ()
               (set! (%name "fail") outer)
               command ...
               (backtrack)))))))

(define-syntax local-set!
  (syntax-rules ()
    ((_ variable value)
     (let ((previous variable))
       (upon-failure (set! variable previous))
       (set! variable value)))))
