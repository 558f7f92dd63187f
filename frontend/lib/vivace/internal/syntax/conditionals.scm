;; Conditionals (R7RS 4.2.1).

(define-syntax and
  (syntax-rules ()
    ((_) #t)
    ((_ test) test)
    ((_ test more ...) (if test (and more ...) #f))))

(define-syntax or
  (syntax-rules ()
    ((_) #f)
    ((_ test) test)
    ((_ test more ...) (let ((value test)) (if value value (or more ...))))))

(define-syntax when
  (syntax-rules ()
    ((_ test body1 body2 ...) (if test (begin body1 body2 ...)))))

(define-syntax unless
  (syntax-rules ()
    ((_ test body1 body2 ...) (if test (begin) (begin body1 body2 ...)))))

(define-syntax cond
  (syntax-rules (else =>)
    ((_) (begin))
    ((_ (else body1 body2 ...)) (begin body1 body2 ...))
    ((_ (else . body) clause ...)
     (syntax-error "malformed `cond`: `else` must be the last clause, and have a body"))
    ((_ (test => receiver) clause ...)
     (let ((value test)) (if value (receiver value) (cond clause ...))))
    ((_ (test)) test)
    ((_ (test) clause ...) (or test (cond clause ...)))
    ((_ (test body ...) clause ...) (if test (begin body ...) (cond clause ...)))
    ((_ other clause ...)
     (syntax-error "malformed `cond`: a clause must be (test expression ...), not" other))))

(define-syntax case
  (syntax-rules ()
    ((_ expression clause ...) (let ((key expression)) (case-clauses key clause ...)))))

(define-syntax case-clauses
  (syntax-rules (else)
    ((_ key) (begin))
    ((_ key (else body1 body2 ...)) (case-body key body1 body2 ...))
    ((_ key (else . body) clause ...)
     (syntax-error "malformed `case`: `else` must be the last clause, and have a body"))
    ((_ key ((datum ...) body ...) clause ...)
     (if (one-of? key datum ...) (case-body key body ...) (case-clauses key clause ...)))
    ((_ key other clause ...)
     (syntax-error "malformed `case`: a clause must be ((datum ...) expression ...), not" other))))

(define-syntax case-body
  (syntax-rules (=>)
    ((_ key => receiver) (receiver key))
    ((_ key body ...) (begin body ...))))

(define-syntax one-of?
  (syntax-rules ()
    ((_ key) #f)
    ((_ key datum) (eqv? key 'datum))
    ((_ key datum more ...) (if (eqv? key 'datum) #t (one-of? key more ...)))))
