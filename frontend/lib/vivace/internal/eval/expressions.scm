;; Compiles expressions to nodes.

(define (compile form scope)
  (compile-named form 'lambda scope))

;; `name` is what messages call the value, if it is a procedure.
(define (compile-named form name scope)
  (let ((head (resolve-head form scope)))
    (cond ((identifier? form) (compile-reference form scope))
          ((macro? head) (compile-named (expand-macro head form scope) name scope))
          ((symbol? head) (compile-core head form name scope))
          ((or (pair? form) (null? form))
           (compile-call (car (elements form 1 #f)) (cdr form) scope))
          (else (constant-node (strip-aliases form))))))

;; A `let` expands to the call of a `lambda`, which needs a frame but no procedure.
(define (compile-call operator arguments scope)
  (if (eq? (resolve-head operator scope) 'lambda)
      (let ((clause (compile-clause (operands operator 2 #f) scope)))
        (let-node clause (compile-each arguments scope)))
      (let ((procedure (compile operator scope)))
        (value-call-node procedure (compile-each arguments scope)))))

(define (compile-if test branches scope)
  (let* ((head (resolve-head test scope))
         (call (and (or (global? head) (imported? head)) (compile-each (elements test 1 #f) scope)))
         (other-test (and (not call) (compile test scope)))
         (consequent (compile (car branches) scope))
         (alternative (sequence-node (compile-each (cdr branches) scope))))
    (if call
        (test-call-node (car call) (cdr call) consequent alternative)
        (if-node other-test consequent alternative))))

(define (compile-each forms scope)
  (map (lambda (form) (compile form scope)) forms))

(define (compile-reference identifier scope)
  (let ((binding (resolve-variable identifier scope))
        (name (identifier-name identifier)))
    (cond ((local? binding) (local-node binding name scope))
          ((global? binding) binding)
          ((imported? binding) (imported-node binding))
          (else (bad-syntax "syntax is not a value:" name)))))

(define (compile-core keyword form name scope)
  (case keyword
    ((quote) (constant-node (strip-aliases (car (operands form 1 1)))))
    ((if) (compile-if (car (operands form 2 3)) (cddr form) scope))
    ((set!) (compile-assignment (car (operands form 2 2)) (caddr form) scope))
    ((lambda) (compile-procedure name (list (operands form 2 #f)) scope))
    ((case-lambda) (compile-procedure name (operands form 0 #f) scope))
    ((begin cond-expand include include-ci)
     (sequence-node (compile-each (spliced-forms keyword form) scope)))
    ((letrec letrec*) (compile-letrec (car (operands form 2 #f)) (cddr form) scope))
    ((let-syntax letrec-syntax) (compile-let-syntax keyword form scope))
    ((syntax-error) (apply error (strip-aliases (operands form 1 #f))))
    ((%literal-cons) (call-node (constant-node cons) (compile-each (cdr form) scope)))
    ((%literal-vector) (compile (cdr form) scope))
    (else (bad-syntax "this syntax cannot be used as an expression:" form))))

(define (spliced-forms keyword form)
  (case keyword
    ((begin) (operands form 0 #f))
    ((cond-expand) (chosen-forms (operands form 0 #f)))
    ((include) (append-map read-file (operands form 1 #f)))
    ((include-ci) (fold-symbols (append-map read-file (operands form 1 #f))))))

(define (compile-assignment target value scope)
  (let ((variable (and (identifier? target) (resolve-variable target scope))))
    (unless (or (local? variable) (global? variable))
      (bad-syntax "cannot assign" target))
    ;; Reading the variable first makes it an error to assign one that is not defined.
    (sequence-node (list (compile-reference target scope)
                         (store-node variable (compile value scope) scope)))))

(define (compile-procedure name clauses scope)
  (procedure-node name (map (lambda (clause) (compile-clause clause scope)) clauses)))

(define (compile-clause clause scope)
  (let* ((inner (new-scope scope))
         (formals (car (elements clause 2 #f))))
    (let declare ((rest formals))
      (cond ((pair? rest) (declare-variable! (car rest) inner #t) (declare (cdr rest)))
            ((not (null? rest)) (declare-variable! rest inner #t))))
    (make-clause (pair-count formals) (not (list? formals)) (compile-body (cdr clause) inner))))

(define (binding-pairs bindings)
  (map (lambda (binding) (elements binding 2 2)) (elements bindings 0 #f)))

(define (compile-letrec bindings body scope)
  (let* ((inner (new-scope scope))
         (definitions (map (lambda (pair) (scan-definition (car pair) (cadr pair) inner))
                           (binding-pairs bindings))))
    (in-frame inner (sequence-node (append (compile-items definitions)
                                           (list (compile-body body inner)))))))

(define (compile-let-syntax keyword form scope)
  (let* ((inner (new-scope scope))
         (macro-scope (if (eq? keyword 'letrec-syntax) inner scope)))
    (for-each (lambda (pair) (declare-keyword! (car pair) (cadr pair) inner macro-scope))
              (binding-pairs (car (operands form 2 #f))))
    (in-frame inner (compile-body (cddr form) inner))))

(define (in-frame scope node)
  (frame-node (scope-frame-size scope) node))

(define (declare-keyword! keyword spec scope macro-scope)
  (unless (identifier? keyword)
    (bad-syntax "expected a name, but found" keyword))
  (bind! scope keyword (transformer spec macro-scope)))

(define (transformer spec scope)
  (let ((head (resolve-head spec scope))
        (binding (and (identifier? spec) (resolve spec scope))))
    (cond ((eq? head 'syntax-rules) (rules->macro spec scope))
          ((macro? head) (transformer (expand-macro head spec scope) scope))
          ((or (macro? binding) (symbol? binding)) binding)
          (else (bad-syntax "a macro must be defined with syntax-rules, not" spec)))))
