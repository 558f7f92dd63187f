;; Bodies and top-level forms. Scanning declares every definition, and gives a list of items: thunks
;; that compile one form each, once all the names are known.

(define (compile-items items)
  (map (lambda (item) (item)) items))

(define (compile-body forms scope)
  (let* ((inner (new-scope scope))
         (items (scan-forms forms inner)))
    (if (= (scope-frame-size inner) 1)
        (begin (share-parent-frame! inner)
               (sequence-node (compile-items items)))
        (in-frame inner (sequence-node (compile-items items))))))

(define (scan-forms forms scope)
  (append-map (lambda (form) (scan form scope)) forms))

(define (scan form scope)
  (let ((head (resolve-head form scope)))
    (case head
      ((begin cond-expand include include-ci) (scan-forms (spliced-forms head form) scope))
      ((define) (list (scan-define form scope)))
      ((define-record-type) (scan-record-type form scope))
      ((define-syntax)
       (declare-keyword! (car (operands form 2 2)) (caddr form) scope scope)
       '())
      (else (if (macro? head)
                (scan (expand-macro head form scope) scope)
                (list (lambda () (compile form scope))))))))

(define (scan-define form scope)
  (let ((target (car (operands form 2 #f))))
    (if (pair? target)
        (definition (car target)
                    scope
                    (lambda (name)
                      (compile-procedure name (list (cons (cdr target) (cddr form))) scope)))
        (scan-definition target (cadr (operands form 2 2)) scope))))

(define (scan-definition identifier init scope)
  (definition identifier scope (lambda (name) (compile-named init name scope))))

;; Declares a variable, and gives the item that initializes it by `(compile-value name)`.
(define (definition identifier scope compile-value)
  (let ((variable (declare-variable! identifier scope #f)))
    (lambda ()
      (store-node variable (compile-value (identifier-name identifier)) scope))))
