;; The procedures of R7RS 6.12, and `load`.

(define (environment-of exports)
  (let ((scope (new-top-level)))
    (bind-all! scope exports)
    scope))

(define (environment . sets)
  (environment-of (append-map import-set sets)))

(define (r5rs-exports who version)
  (unless (eqv? version 5)
    (wrong-argument who "the version 5" version))
  (import-set '(scheme r5rs)))

(define (scheme-report-environment version)
  (environment-of (r5rs-exports 'scheme-report-environment version)))

(define (null-environment version)
  (environment-of (keep (lambda (export) (not (imported? (cdr export))))
                        (r5rs-exports 'null-environment version))))

(define interaction-scope #f)

;; It starts with its own copy of every variable of R7RS-small, so that any can be redefined.
(define (interaction-environment)
  (unless interaction-scope
    (set! interaction-scope (environment-of (map own-copy (scheme-exports)))))
  interaction-scope)

;; The libraries of R7RS-small come first in the list, and so are bound last.
(define (scheme-exports)
  (append-map cdr (keep (lambda (library) (eq? (caar library) 'scheme)) (reverse (libraries)))))

(define (own-copy export)
  (if (imported? (cdr export))
      (cons (car export) (make-global (car export) ((imported-fetch (cdr export)))))
      export))

(define (check-environment who scope)
  (unless (scope? scope)
    (wrong-argument who "an environment" scope)))

(define eval
  (case-lambda
    ((form) (eval form (interaction-environment)))
    ((form scope)
     (check-environment 'eval scope)
     (if (and (pair? form) (keyword? (car form) 'import scope))
         (bind-all! scope (append-map import-set (operands form 0 #f)))
         (run (sequence-node (compile-items (scan form scope))) #f)))))

(define load
  (case-lambda
    ((name) (load name (interaction-environment)))
    ((name scope)
     (check-environment 'load scope)
     (for-each (lambda (form) (eval form scope)) (read-file name)))))
