;; Raising and handling. `handlers` lists the current handlers, innermost first.

(define report-uncaught #f)

;; Where the user's code raised the object that is being handled.
(define raise-site 0)

(define (run-program program reporter)
  (set! report-uncaught reporter)
  (drive (%call-delimited program #f)))

(define (with-exception-handler handler thunk)
  (%never-inline)
  (unless (procedure? handler)
    (wrong-argument 'with-exception-handler "a procedure" handler))
  (let ((outer handlers))
    (set! handlers (cons handler outer))
    (let ((result (thunk)))
      (set! handlers outer)
      result)))

;; Leaves the outer handlers current, as the secondary exception of `raise` needs.
(define (call-handler raised)
  (let ((current handlers))
    (cond ((pair? current)
           (set! handlers (cdr current))
           ((car current) raised))
          (else (report-uncaught raised (if (error-object? raised)
                                            (error-object-site raised)
                                            raise-site))))))

(define (call-handler-and-continue raised)
  (let* ((current handlers) (result (call-handler raised)))
    (set! handlers current)
    result))

(define (raise-continuable raised)
  (%never-inline)
  (set! raise-site (%current-site))
  (call-handler-and-continue raised))

(define (raise raised)
  (%never-inline)
  (raise-at (%current-site) raised))

(define (raise-at site raised)
  (%never-inline)
  (set! raise-site site)
  (call-abandoning
   (lambda (raised)
     (call-handler raised)
     (let ((site raise-site))
       (raise-at site (make-error-object 'error "a handler returned from the raise of"
                                         (cons raised '()) site))))
   raised))

;; `select` tries the clauses and gives the body of the one that holds, or #f. It runs in the
;; guard's dynamic environment but above the raise's frames, so that raising again when no clause
;; holds needs no continuation of the raise.
(define (call-with-guard body select)
  (%never-inline)
  (let ((guard-winds winds) (guard-handlers handlers))
    ((%call/cc
      (lambda (leave)
        (define (handler raised)
          (let ((raise-winds winds) (site raise-site))
            (rewind! guard-winds)
            (set! handlers guard-handlers)
            (let ((chosen (select raised)))
              (when chosen (leave chosen))
              (rewind! raise-winds)
              (set! handlers guard-handlers)
              (set! raise-site site)
              (call-handler-and-continue raised))))
        (let ((result (with-exception-handler handler body)))
          (lambda () result)))))))

(define-syntax guard
  (syntax-rules ()
    ((_ (name clause ...) body0 body ...)
     (call-with-guard (lambda () body0 body ...)
                      (lambda (name) (select-clause clause ...))))))

(define-syntax select-clause
  (syntax-rules (else =>)
    ((_) #f)
    ((_ (else body0 body ...)) (lambda () body0 body ...))
    ((_ (test => receiver) . more)
     (let ((value test)) (if value (lambda () (receiver value)) (select-clause . more))))
    ((_ (test) . more)
     (let ((value test)) (if value (lambda () value) (select-clause . more))))
    ((_ (test body ...) . more)
     (if test (lambda () body ...) (select-clause . more)))))
