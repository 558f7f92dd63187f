;; Datum labels.
;;
;; A reference reads as a placeholder, so what the parser builds is a tree, and one walk at the
;; end puts the labelled data in. A placeholder is a pair, not a record, so that flow analysis finds
;; nothing but data in what `read` returns.

;; The state of one call to `read`.
(define-record-type scope
  (make-scope placeholders commented)
  scope?
  ;; A table by label, or #f before the first label.
  (placeholders scope-placeholders set-scope-placeholders!)
  ;; The data in #; comments, to which a label may also refer.
  (commented scope-commented set-scope-commented!))

(define placeholder-mark (cons #f #f))

(define (placeholder? x)
  (and (pair? x) (eq? (car x) placeholder-mark)))

;; The table compares its keys with `eq?`, and a label may be a bignum.
(define (label-key label)
  (if (%fixnum? label) label (string->symbol (number->string label))))

;; Labels and returns the result of `(read-labelled)`.
(define (define-label! port scope label read-labelled)
  (unless (scope-placeholders scope)
    (set-scope-placeholders! scope (make-identity-table)))
  (let ((placeholder (cons placeholder-mark #f)))
    (identity-table-set! (scope-placeholders scope) (label-key label) placeholder)
    (let ((datum (read-labelled)))
      (when (eq? datum placeholder)
        (read-error port "a label stands only for itself:" label))
      (set-cdr! placeholder datum)
      datum)))

;; A fixnum needs no placeholder, and a bytevector could not hold one.
(define (label-reference port scope label)
  (let* ((table (scope-placeholders scope))
         (placeholder (and table (identity-table-ref table (label-key label) #f))))
    (cond ((not placeholder) (read-error port "undefined label" label))
          ((%fixnum? (cdr placeholder)) (cdr placeholder))
          (else placeholder))))

(define (keep-commented! scope datum)
  (when (scope-placeholders scope)
    (set-scope-commented! scope (cons datum (scope-commented scope)))))

(define (resolve-labels scope datum)
  (if (scope-placeholders scope)
      (let ((trees (%fresh-datum (cons datum (scope-commented scope)))))
        (%cold)
        (replace-placeholders! trees)
        (car trees))
      datum))

(define (replace-placeholders! tree)
  (define (resolved x)
    (if (placeholder? x) (resolved (cdr x)) x))
  (define (visit! part replace!)
    (if (placeholder? part)
        (replace! (resolved part))
        (replace-placeholders! part)))
  (cond ((pair? tree)
         (visit! (car tree) (lambda (datum) (set-car! tree datum)))
         (visit! (cdr tree) (lambda (datum) (set-cdr! tree datum))))
        ((vector? tree)
         (do ((i 0 (%fx+ i 1))) ((%fx= i (vector-length tree)))
           (visit! (vector-ref tree i) (lambda (datum) (vector-set! tree i datum)))))))
