;; Identifiers, scopes and bindings. Hygiene is by renaming, as in the compiler: an alias that
;; nothing binds means what its original means in the scope of its macro.

(define-record-type alias
  (make-alias original scope)
  alias?
  (original alias-original)
  (scope alias-scope))

(define (identifier? form)
  (or (symbol? form) (alias? form)))

(define (identifier-name identifier)
  (if (alias? identifier) (identifier-name (alias-original identifier)) identifier))

;; `level` counts the frames that enclose the scope at run time. Slot 0 of each links to the next.
(define-record-type scope
  (make-scope parent level entries frame-size)
  scope?
  (parent scope-parent)
  (level scope-level set-scope-level!)
  (entries scope-entries)
  (frame-size scope-frame-size set-scope-frame-size!))

(define (new-top-level)
  (make-scope #f 0 (make-identity-table) 0))

(define (new-scope parent)
  (make-scope parent (+ (scope-level parent) 1) (make-identity-table) 1))

;; Spares the frame of a scope that has turned out to hold no variable.
(define (share-parent-frame! scope)
  (set-scope-level! scope (scope-level (scope-parent scope))))

(define (top-level? scope)
  (not (scope-parent scope)))

;; A binding is one of the records below, a macro, or the symbol that names a core form.

(define-record-type local
  (make-local level slot parameter?)
  local?
  (level local-level)
  (slot local-slot)
  ;; A parameter has a value from the start.
  (parameter? local-parameter?))

(define-record-type global
  (make-global name value)
  global?
  (name global-name)
  (value global-value set-global-value!))

(define-record-type imported
  (make-imported fetch constant?)
  imported?
  (fetch imported-fetch)
  (constant? imported-constant?))

;; What a variable holds until its definition has run.
(define undefined (list 'undefined))

(define (binding-in scope identifier)
  (identity-table-ref (scope-entries scope) identifier #f))

(define (bind! scope identifier binding)
  (identity-table-set! (scope-entries scope) identifier binding)
  binding)

(define (resolve identifier scope)
  (let search ((current scope))
    (cond (current (or (binding-in current identifier) (search (scope-parent current))))
          ((alias? identifier) (resolve (alias-original identifier) (alias-scope identifier)))
          (else #f))))

(define (resolve-head form scope)
  (and (pair? form) (identifier? (car form)) (resolve (car form) scope)))

;; An unbound name gets a variable at its top level, since a later form may still define it.
(define (resolve-variable identifier scope)
  (cond ((resolve identifier scope))
        ((alias? identifier)
         (resolve-variable (alias-original identifier) (alias-scope identifier)))
        ((top-level? scope) (declare-global! identifier scope))
        (else (resolve-variable identifier (scope-parent scope)))))

(define (declare-global! identifier scope)
  (bind! scope identifier (make-global (identifier-name identifier) undefined)))

(define (declare-variable! identifier scope parameter?)
  (unless (identifier? identifier)
    (bad-syntax "expected a name, but found" identifier))
  (let ((earlier (binding-in scope identifier))
        (slot (scope-frame-size scope)))
    (cond ((global? earlier) earlier)
          ((top-level? scope) (declare-global! identifier scope))
          (earlier (bad-syntax "a name is bound twice in the same scope:" identifier))
          (else (set-scope-frame-size! scope (+ slot 1))
                (bind! scope identifier (make-local (scope-level scope) slot parameter?))))))

;; The binding of an identifier, or its name if nothing has defined it.
(define (meaning identifier scope)
  (let ((binding (resolve identifier scope)))
    (if (or (not binding) (and (global? binding) (eq? (global-value binding) undefined)))
        (identifier-name identifier)
        binding)))

(define (keyword? form keyword scope)
  (and (identifier? form) (eq? (meaning form scope) keyword)))

;; The datum with symbols for aliases. Parts with no alias, cycles among them, are not copied.
(define (strip-aliases datum)
  (define stripped (make-identity-table))
  (define (strip form)
    (cond ((alias? form) (identifier-name form))
          ((not (or (pair? form) (vector? form))) form)
          ((identity-table-ref stripped form #f))
          (else (identity-table-set! stripped form form)
                (let ((result (if (pair? form) (strip-pair form) (strip-vector form))))
                  (identity-table-set! stripped form result)
                  result))))
  (define (strip-pair pair)
    (let ((first (strip (car pair))) (rest (strip (cdr pair))))
      (if (and (eqv? first (car pair)) (eqv? rest (cdr pair))) pair (cons first rest))))
  (define (strip-vector vector)
    (let* ((elements (vector->list vector)) (result (strip elements)))
      (if (eq? result elements) vector (list->vector result))))
  (strip datum))

(define (bad-syntax message form)
  (raise-error 'eval message (strip-aliases form)))

(define (malformed form)
  (bad-syntax "malformed syntax:" form))
