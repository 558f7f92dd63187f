;; A parameter holds its current value, and `parameterize` swaps another in and out.

;; Given this and a value, a parameter returns a thunk that does the swap.
(define swap-request (cons 'swap '()))

(define make-parameter
  (case-lambda
    ((value) (new-parameter value (lambda (unchanged) unchanged)))
    ((value convert) (new-parameter (convert value) convert))))

(define (new-parameter value convert)
  (define parameter
    (case-lambda
      (() value)
      ((request new-value)
       (unless (eq? request swap-request)
         (error "a parameter object takes no arguments, got" request new-value))
       (let ((other (convert new-value)))
         (lambda ()
           (let ((current value))
             (set! value other)
             (set! other current)))))))
  parameter)

(define-syntax parameterize
  (syntax-rules ()
    ((_ ((parameter value) ...) body0 body ...)
     (convert-bindings ((parameter value) ...) () (lambda () body0 body ...)))))

(define-syntax convert-bindings
  (syntax-rules ()
    ((_ () () thunk) (thunk))
    ((_ () (swap! . more) thunk)
     (dynamic-wind swap! (lambda () (convert-bindings () more thunk)) swap!))
    ((_ ((parameter value) . more) (done ...) thunk)
     (let ((swap! (parameter swap-request value)))
       (convert-bindings more (done ... swap!) thunk)))))
