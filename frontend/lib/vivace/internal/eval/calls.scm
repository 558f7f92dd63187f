;; The nodes that make procedures, and those that call them.

;; Binds each name to the next of the nodes.
(define-syntax let-nodes
  (syntax-rules ()
    ((_ () nodes body) body)
    ((_ (name . names) nodes body) (let ((name (car nodes))) (let-nodes names (cdr nodes) body)))))

;; Uses the macro `make` with a name for each of a few nodes, or else gives `otherwise`.
(define-syntax with-few-nodes
  (syntax-rules ()
    ((_ nodes make otherwise)
     (case (length nodes)
       ((0) (make))
       ((1) (let-nodes (a) nodes (make a)))
       ((2) (let-nodes (a b) nodes (make a b)))
       ((3) (let-nodes (a b c) nodes (make a b c)))
       ((4) (let-nodes (a b c d) nodes (make a b c d)))
       (else otherwise)))))

(define (call-node operator operands)
  (define-syntax calling
    (syntax-rules ()
      ((_ operand ...) (lambda (frame) ((run operator frame) (run operand frame) ...)))))
  (with-few-nodes operands
                  calling
                  (lambda (frame)
                    (apply (run operator frame)
                           (map (lambda (operand) (run operand frame)) operands)))))

;; The call of a clause that is written in place.
(define (let-node clause operands)
  (define (as-call) (call-node (procedure-node 'lambda (list clause)) operands))
  (define body (clause-body clause))
  (define-syntax binding
    (syntax-rules ()
      ((_ operand ...) (lambda (frame) (run body (vector frame (run operand frame) ...))))))
  (if (and (not (clause-rest? clause)) (accepts? (length operands) clause))
      (with-few-nodes operands binding (as-call))
      (as-call)))

;; The frame of a clause holds its parameters in order, and nothing else.
(define-record-type clause
  (make-clause required rest? body)
  clause?
  (required clause-required)
  (rest? clause-rest?)
  (body clause-body))

(define (procedure-node name clauses)
  (define-syntax with-parameters
    (syntax-rules ()
      ((_ parameter ...)
       (let ((body (clause-body (car clauses))))
         (lambda (frame)
           (case-lambda
             ((parameter ...) (run body (vector frame parameter ...)))
             (arguments (wrong-argument-count name arguments))))))))
  (case (and (= (length clauses) 1)
             (not (clause-rest? (car clauses)))
             (clause-required (car clauses)))
    ((0) (with-parameters))
    ((1) (with-parameters a))
    ((2) (with-parameters a b))
    ((3) (with-parameters a b c))
    ((4) (with-parameters a b c d))
    (else (lambda (frame)
            (lambda arguments (run-clause name clauses arguments frame))))))

(define (run-clause name clauses arguments parent)
  (let* ((count (length arguments))
         (accepting (member count clauses accepts?)))
    (unless accepting
      (wrong-argument-count name arguments))
    (let* ((clause (car accepting))
           (required (clause-required clause))
           (frame (new-frame parent (+ required (if (clause-rest? clause) 2 1)))))
      (do ((slot 1 (+ slot 1)) (rest arguments (cdr rest)))
          ((> slot required) (when (clause-rest? clause) (vector-set! frame slot rest)))
        (vector-set! frame slot (car rest)))
      (run (clause-body clause) frame))))

(define (accepts? count clause)
  (if (clause-rest? clause)
      (>= count (clause-required clause))
      (= count (clause-required clause))))

(define (wrong-argument-count name arguments)
  (raise-error name "wrong number of arguments:" arguments))
