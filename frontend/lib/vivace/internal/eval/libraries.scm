;; The libraries that the compiler describes, import sets over them, and `cond-expand`.

;; An association list from each library's name to its exports, built on first use.
(define known-libraries #f)

(define (libraries)
  (unless known-libraries
    (set! known-libraries (described-libraries (%libraries))))
  known-libraries)

(define (described-libraries description)
  (define descriptions (vector-ref description 1))
  (define fetch (vector-ref description 2))
  (define bindings (make-vector (vector-length descriptions) #f))
  (define (binding number)
    (unless (vector-ref bindings number)
      (build-binding! number (vector-ref descriptions number)))
    (vector-ref bindings number))
  (define (named-bindings names)
    (map (lambda (name) (cons (car name) (binding (cdr name)))) names))
  (define (build-binding! number description)
    (case (car description)
      ((core) (vector-set! bindings number (cadr description)))
      ((macro)
       ;; The macro is known before its scope is filled, since its rules may refer to it.
       (let ((scope (new-top-level)))
         (vector-set! bindings number (rules->macro (cadr description) scope))
         (bind-all! scope (named-bindings (cddr description)))))
      (else (vector-set! bindings
                         number
                         (make-imported (lambda () (fetch number))
                                        (eq? (car description) 'value))))))
  (map (lambda (library) (cons (car library) (named-bindings (cdr library))))
       (vector-ref description 0)))

(define (bind-all! scope exports)
  (for-each (lambda (export) (bind! scope (car export) (cdr export))) exports))

;; Gives an association list from names to bindings.
(define (import-set set)
  (if (and (list? set) (>= (length set) 2) (pair? (cadr set)))
      (modified-exports set (import-set (cadr set)))
      (cdr (or (assoc set (libraries))
               (raise-error 'eval
                            "only R7RS-small and the program's own imports are available, not"
                            set)))))

(define (modified-exports set exports)
  (define (export-named name)
    (or (assq name exports) (raise-error 'eval "an import set has no such name:" name (cadr set))))
  (define (without names)
    (for-each export-named names)
    (keep (lambda (export) (not (memq (car export) names))) exports))
  (define (prefixed prefix export)
    (cons (string->symbol (string-append (symbol->string prefix) (symbol->string (car export))))
          (cdr export)))
  (case (car set)
    ((only) (map export-named (cddr set)))
    ((except) (without (cddr set)))
    ((prefix) (map (lambda (export) (prefixed (cadr (operands set 2 2)) export)) exports))
    ((rename) (let ((renamings (binding-pairs (cddr set))))
                (append (without (map car renamings))
                        (map (lambda (pair) (cons (cadr pair) (cdr (export-named (car pair)))))
                             renamings))))
    (else (malformed set))))

(define (chosen-forms clauses)
  (cond ((null? clauses) '())
        ((holds? (strip-aliases (car (elements (car clauses) 1 #f)))) (cdar clauses))
        (else (chosen-forms (cdr clauses)))))

(define (holds? requirement)
  (if (symbol? requirement)
      (and (memq requirement (cons 'else (features))) #t)
      (case (car (elements requirement 1 #f))
        ((and) (not (memq #f (map holds? (cdr requirement)))))
        ((or) (pair? (keep holds? (cdr requirement))))
        ((not) (not (holds? (car (operands requirement 1 1)))))
        ((library) (pair? (assoc (car (operands requirement 1 1)) (libraries))))
        (else (malformed requirement)))))
