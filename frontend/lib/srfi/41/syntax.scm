;; The derived syntax of streams.

(define-syntax define-stream
  (syntax-rules ()
    ((_ (name . formals) body0 body ...) (define name (stream-lambda formals body0 body ...)))))

(define-syntax stream
  (syntax-rules ()
    ((_) stream-null)
    ((_ first element ...) (stream-cons first (stream element ...)))))

(define-syntax stream-let
  (syntax-rules ()
    ((_ name ((variable initial) ...) body0 body ...)
     (let name ((variable initial) ...)
       (lazily stream-let (let () body0 body ...))))))

(define-syntax stream-match
  (syntax-rules ()
    ((_ expression clause ...)
     (let ((subject expression))
       (check-stream 'stream-match subject)
       (try-clauses subject clause ...)))))

(define-syntax try-clauses
  (syntax-rules ()
    ((_ subject) (error "stream-match: no clause matches"))
    ((_ subject (pattern result) clause ...) (try-clauses subject (pattern #t result) clause ...))
    ((_ subject (pattern fender result) clause ...)
     (let ((otherwise (lambda () (try-clauses subject clause ...))))
       (match-pattern subject pattern () (if fender result (otherwise)) (otherwise))))))

;; Elements are forced only once the whole shape has matched.
(define-syntax match-pattern
  (syntax-rules (_)
    ((match-pattern subject () bindings success failure)
     (if (stream-null? subject) (let bindings success) failure))
    ((match-pattern subject (_ . pattern) bindings success failure)
     (if (stream-pair? subject)
         (let ((rest (stream-cdr subject)))
           (match-pattern rest pattern bindings success failure))
         failure))
    ((match-pattern subject (variable . pattern) (binding ...) success failure)
     (match-pattern subject (_ . pattern) (binding ... (variable (stream-car subject)))
                    success failure))
    ((match-pattern subject _ bindings success failure)
     (let bindings success))
    ((match-pattern subject variable (binding ...) success failure)
     (let (binding ... (variable subject)) success))))

(define-syntax stream-of
  (syntax-rules ()
    ((_ element clause ...) (comprehend element stream-null clause ...))))

;; The stream of each `element` that the clauses allow, followed by `tail`.
(define-syntax comprehend
  (syntax-rules (in is)
    ((_ element tail) (stream-cons element tail))
    ((_ element tail (variable in source) clause ...)
     (stream-let next ((remaining source))
       (if (stream-null? remaining)
           tail
           (let ((variable (stream-car remaining)))
             (comprehend element (next (stream-cdr remaining)) clause ...)))))
    ((_ element tail (variable is value) clause ...)
     (let ((variable value)) (comprehend element tail clause ...)))
    ((_ element tail test clause ...)
     (if test (comprehend element tail clause ...) tail))))
