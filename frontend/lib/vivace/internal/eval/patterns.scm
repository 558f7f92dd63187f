;; `syntax-rules` macros, and the matching of their patterns.

(define-record-type macro
  (make-macro scope custom-ellipsis literals rules)
  macro?
  (scope macro-scope)
  (custom-ellipsis macro-custom-ellipsis)
  (literals macro-literals)
  (rules macro-rules))

(define (rules->macro form scope)
  (let* ((parts (operands form 1 #f))
         (custom-ellipsis (and (identifier? (car parts)) (car parts)))
         (parts (if custom-ellipsis (cdr parts) parts)))
    (unless (and (pair? parts) (list? (car parts)))
      (malformed form))
    (for-each (lambda (rule)
                (unless (pair? (car (elements rule 2 2))) (malformed rule)))
              (cdr parts))
    (make-macro scope custom-ellipsis (car parts) (cdr parts))))

(define (literal? form macro)
  (and (memq form (macro-literals macro)) (identifier? form)))

(define (ellipsis? form macro)
  (and (not (literal? form macro))
       (if (macro-custom-ellipsis macro)
           (eq? form (macro-custom-ellipsis macro))
           (keyword? form '... (macro-scope macro)))))

;; Whether an ellipsis follows the first element of `forms`.
(define (repeated? forms macro)
  (and (pair? (cdr forms)) (ellipsis? (cadr forms) macro)))

(define (expand-macro macro form scope)
  (let try ((rules (macro-rules macro)))
    (cond ((null? rules) (bad-syntax "no rule matches" form))
          ((match-pattern (cdaar rules) (cdr form) macro scope)
           => (lambda (matches) (instantiate (cadar rules) matches macro)))
          (else (try (cdr rules))))))

;; `repetitions` lists the repeated patterns that hold the variable, outermost first. The value is
;; nested in one level of list for each.
(define-record-type match
  (make-match repetitions value)
  match?
  (repetitions match-repetitions)
  (value match-value))

;; Gives an association list from pattern variables to matches, or #f.
(define (match-pattern pattern form macro scope)
  (define (walk pattern form matches)
    (cond ((not matches) #f)
          ((literal? pattern macro)
           (and (keyword? form (meaning pattern (macro-scope macro)) scope) matches))
          ((keyword? pattern '_ (macro-scope macro)) matches)
          ((identifier? pattern) (cons (cons pattern (make-match '() form)) matches))
          ((vector? pattern)
           (and (vector? form) (walk (vector->list pattern) (vector->list form) matches)))
          ((not (pair? pattern)) (and (equal? pattern form) matches))
          ((repeated? pattern macro) (walk-repetition pattern form matches))
          (else (and (pair? form)
                     (walk (cdr pattern) (cdr form) (walk (car pattern) (car form) matches))))))
  (define (walk-repetition pattern form matches)
    (let loop ((count (- (pair-count form) (pair-count (cddr pattern)))) (rest form) (rows '()))
      (if (positive? count)
          (let ((row (walk (car pattern) (car rest) '())))
            (and row (loop (- count 1) (cdr rest) (cons row rows))))
          (walk (cddr pattern) rest (append (columns pattern (reverse rows) macro) matches)))))
  (walk pattern form '()))

;; Turns the matches of each repeat of `(element ... . rest)` into one match for each variable.
(define (columns pattern rows macro)
  (map (lambda (variable)
         (let ((identifier (car variable)))
           (cons identifier
                 (make-match (cdr variable)
                             (map (lambda (row) (match-value (cdr (assq identifier row)))) rows)))))
       (pattern-variables (car pattern) (list pattern) macro)))

;; An association list from each variable to the repetitions that hold it.
(define (pattern-variables pattern repetitions macro)
  (cond ((or (literal? pattern macro) (keyword? pattern '_ (macro-scope macro))) '())
        ((identifier? pattern) (list (cons pattern repetitions)))
        ((vector? pattern) (pattern-variables (vector->list pattern) repetitions macro))
        ((not (pair? pattern)) '())
        ((repeated? pattern macro)
         (append (pattern-variables (car pattern) (append repetitions (list pattern)) macro)
                 (pattern-variables (cddr pattern) repetitions macro)))
        (else (append (pattern-variables (car pattern) repetitions macro)
                      (pattern-variables (cdr pattern) repetitions macro)))))
