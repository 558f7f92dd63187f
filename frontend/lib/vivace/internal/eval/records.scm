;; `define-record-type`. All evaluated record types share one host type.

(define-record-type record
  (make-record type fields)
  record?
  (type record-type)
  (fields record-fields))

(define-record-type descriptor
  (make-descriptor parent fields)
  descriptor?
  (parent descriptor-parent)
  ;; The identifiers of the fields, inherited ones first.
  (fields descriptor-fields))

(define (scan-record-type form scope)
  (let* ((parts (operands form 3 #f))
         (names (if (pair? (car parts)) (elements (car parts) 2 2) (list (car parts))))
         (constructor (cadr parts))
         (predicate (caddr parts))
         (specs (map (lambda (spec) (if (identifier? spec) (list spec) (elements spec 1 3)))
                     (cdddr parts)))
         ;; The type has a variable of its own, since its name may also be a procedure's.
         (type (make-alias (car names) scope)))
    ;; The items, one or none, that define `identifier` as `(make name type)`.
    (define (derived identifier make)
      (if identifier
          (list (definition identifier
                            scope
                            (lambda (name)
                              (let ((type (compile-reference type scope)))
                                (lambda (frame) (make name (run type frame)))))))
          '()))
    (define (compile-type name)
      (let ((parent (and (pair? (cdr names)) (compile-reference (cadr names) scope))))
        (lambda (frame)
          (if parent
              (make-subtype (run parent frame) (map car specs))
              (make-descriptor #f (map car specs))))))
    (define (field-procedures spec)
      (append-map (lambda (identifier make)
                    (derived identifier
                             (lambda (name type) (make name type (field-index (car spec) type)))))
                  (cdr spec)
                  (list record-accessor record-modifier)))
    (let ((constructor-name (if (pair? constructor) (car constructor) constructor))
          (filled (and (pair? constructor) (operands constructor 0 #f))))
      (append (list (definition type scope compile-type))
              (derived (and (not (eq? (car names) constructor-name)) (car names))
                       (lambda (name type) type))
              (derived constructor-name (lambda (name type) (record-constructor name type filled)))
              (derived predicate (lambda (name type) (lambda (value) (instance? value type))))
              (append-map field-procedures specs)))))

(define (make-subtype parent fields)
  (unless (descriptor? parent)
    (wrong-argument 'define-record-type "a parent type that eval defined" parent))
  ;; An inherited field is known by its spelling alone.
  (make-descriptor parent (append (map identifier-name (descriptor-fields parent)) fields)))

;; A field hides an inherited one of the same name.
(define (field-index field type)
  (let ((fields (reverse (descriptor-fields type))))
    (length (cdr (or (memq field fields)
                     (memq (strip-aliases field) fields)
                     (bad-syntax "no such field:" field))))))

(define (instance? value type)
  (and (record? value)
       (let loop ((ancestor (record-type value)))
         (and ancestor (or (eq? ancestor type) (loop (descriptor-parent ancestor)))))))

(define (checked-fields name type value)
  (if (instance? value type)
      (record-fields value)
      (wrong-argument name "a record of its own type" value)))

;; `filled` names the field that each argument fills, or is #f for all of them in order.
(define (record-constructor name type filled)
  (let ((field-count (length (descriptor-fields type)))
        (indexes (and filled (map (lambda (field) (field-index field type)) filled))))
    (lambda arguments
      (unless (= (length arguments) (if indexes (length indexes) field-count))
        (wrong-argument-count name arguments))
      (if indexes
          (let ((fields (make-vector field-count #f)))
            (for-each (lambda (index value) (vector-set! fields index value)) indexes arguments)
            (make-record type fields))
          (make-record type (list->vector arguments))))))

(define (record-accessor name type index)
  (lambda (record) (vector-ref (checked-fields name type record) index)))

(define (record-modifier name type index)
  (lambda (record value) (vector-set! (checked-fields name type record) index value)))
