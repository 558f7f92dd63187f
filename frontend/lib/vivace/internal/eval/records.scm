;; `define-record-type`. All evaluated record types share one host type.

(define-record-type record
  (make-record type fields)
  record?
  (type record-type)
  (fields record-fields))

(define (scan-record-type form scope)
  (let* ((parts (operands form 3 #f))
         (constructor (cadr parts))
         (predicate (caddr parts))
         (specs (map (lambda (spec) (if (identifier? spec) (list spec) (elements spec 1 3)))
                     (cdddr parts)))
         (fields (map car specs))
         ;; The type has a variable of its own, since its name may also be a procedure's.
         (type (make-alias (car parts) scope)))
    ;; The items, one or none, that define `identifier` as `(make name type)`.
    (define (procedure identifier make)
      (if identifier
          (list (definition identifier
                            scope
                            (lambda (name)
                              (let ((type (compile-reference type scope)))
                                (lambda (frame) (make name (type frame)))))))
          '()))
    (define (field-procedures spec)
      (let ((index (field-index (car spec) fields)))
        (append-map (lambda (identifier make)
                      (procedure identifier (lambda (name type) (make name type index))))
                    (cdr spec)
                    (list record-accessor record-modifier))))
    (let ((filled (map (lambda (field) (field-index field fields))
                       (if (pair? constructor) (operands constructor 0 #f) fields))))
      (append (list (definition type scope (lambda (name) (lambda (frame) (list name)))))
              (procedure (if (pair? constructor) (car constructor) constructor)
                         (lambda (name type) (record-constructor name type filled (length fields))))
              (procedure predicate (lambda (name type) (lambda (value) (instance? value type))))
              (append-map field-procedures specs)))))

(define (field-index field fields)
  (let ((rest (or (memq field fields) (bad-syntax "no such field:" field))))
    (- (length fields) (length rest))))

(define (instance? value type)
  (and (record? value) (eq? (record-type value) type)))

(define (checked-fields name type value)
  (if (instance? value type)
      (record-fields value)
      (wrong-argument name "a record of its own type" value)))

(define (record-constructor name type filled field-count)
  (lambda arguments
    (unless (= (length arguments) (length filled))
      (wrong-argument-count name arguments))
    (let ((fields (make-vector field-count #f)))
      (for-each (lambda (index value) (vector-set! fields index value)) filled arguments)
      (make-record type fields))))

(define (record-accessor name type index)
  (lambda (record) (vector-ref (checked-fields name type record) index)))

(define (record-modifier name type index)
  (lambda (record value) (vector-set! (checked-fields name type record) index value)))
