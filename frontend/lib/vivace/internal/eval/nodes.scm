;; Compiled code. A node is a procedure that takes the current frame and gives a value.
;; A node calls its last subnode in tail position, so evaluated code has proper tail calls.

(define (constant-node value)
  (lambda (frame) value))

(define (unspecified-node)
  (constant-node (if #f #f)))

(define (defined value name)
  (if (eq? value undefined)
      (raise-error 'eval "undefined variable:" name)
      value))

(define (enclosing-frame frame distance)
  (if (eq? distance 0) frame (enclosing-frame (vector-ref frame 0) (- distance 1))))

(define (distance-to local scope)
  (- (scope-level scope) (local-level local)))

(define (local-node local name scope)
  (let ((distance (distance-to local scope)) (slot (local-slot local)))
    (case distance
      ((0) (lambda (frame) (defined (vector-ref frame slot) name)))
      ((1) (lambda (frame) (defined (vector-ref (vector-ref frame 0) slot) name)))
      (else (lambda (frame) (defined (vector-ref (enclosing-frame frame distance) slot) name))))))

(define (global-node global name)
  (lambda (frame) (defined (global-value global) name)))

(define (imported-node imported)
  (let ((fetch (imported-fetch imported)))
    (if (imported-constant? imported)
        (constant-node (fetch))
        (lambda (frame) (fetch)))))

(define (store-node variable value scope)
  (if (global? variable)
      (lambda (frame) (set-global-value! variable (value frame)))
      (let ((distance (distance-to variable scope)) (slot (local-slot variable)))
        (lambda (frame) (vector-set! (enclosing-frame frame distance) slot (value frame))))))

(define (if-node test consequent alternative)
  (lambda (frame) (if (test frame) (consequent frame) (alternative frame))))

(define (sequence-node nodes)
  (cond ((null? nodes) (unspecified-node))
        ((null? (cdr nodes)) (car nodes))
        (else (let ((first (car nodes)) (rest (sequence-node (cdr nodes))))
                (lambda (frame) (first frame) (rest frame))))))

(define (call-node operator operands)
  (case (length operands)
    ((0) (lambda (frame) ((operator frame))))
    ((1) (let ((a (car operands)))
           (lambda (frame) ((operator frame) (a frame)))))
    ((2) (let ((a (car operands)) (b (cadr operands)))
           (lambda (frame) ((operator frame) (a frame) (b frame)))))
    ((3) (let ((a (car operands)) (b (cadr operands)) (c (caddr operands)))
           (lambda (frame) ((operator frame) (a frame) (b frame) (c frame)))))
    (else (lambda (frame)
            (apply (operator frame) (map (lambda (operand) (operand frame)) operands))))))

(define (new-frame parent size)
  (let ((frame (make-vector size undefined)))
    (vector-set! frame 0 parent)
    frame))

(define (frame-node size body)
  (lambda (frame) (body (new-frame frame size))))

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
             ((parameter ...) (body (vector frame parameter ...)))
             (arguments (wrong-argument-count name arguments))))))))
  (case (and (= (length clauses) 1)
             (not (clause-rest? (car clauses)))
             (clause-required (car clauses)))
    ((0) (with-parameters))
    ((1) (with-parameters a))
    ((2) (with-parameters a b))
    ((3) (with-parameters a b c))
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
      ((clause-body clause) frame))))

(define (accepts? count clause)
  (if (clause-rest? clause)
      (>= count (clause-required clause))
      (= count (clause-required clause))))

(define (wrong-argument-count name arguments)
  (raise-error name "wrong number of arguments:" arguments))
