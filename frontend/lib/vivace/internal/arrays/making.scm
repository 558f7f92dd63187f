;; Making arrays.

(define make-array
  (case-lambda
    ((dimensions type) (make-array-of-type dimensions type #f #f))
    ((dimensions type fill) (make-array-of-type dimensions type #t fill))))

;; With a quoted type, the program holds no code for the others.
(define-open-coded make-array
  (syntax-rules (quote)
    ((_ dimensions (quote type))
     (with-array-type type (call-maker (dimensions #f #f))
       (make-array-of-type dimensions 'type #f #f)))
    ((_ dimensions (quote type) fill)
     (with-array-type type (call-maker (dimensions #t fill))
       (make-array-of-type dimensions 'type #t fill)))))

;; Flow analysis knows the length of a list that is made here, and so the rank of the array.
(define-syntax call-maker
  (syntax-rules (quote)
    ((_ ((quote (size ...)) . operands) row) (call-maker ((list 'size ...) . operands) row))
    ((_ operands (name tag is-vector? wrap-vector is-grid? wrap-grid make)) (make . operands))))

(define (make-array-of-type dimensions type has-fill? fill)
  (define-syntax choose
    (syntax-rules ()
      ((_ (name tag is-vector? wrap-vector is-grid? wrap-grid make) ...)
       (cond ((same-type? type 'name) (make dimensions has-fill? fill))
             ...
             (else (wrong-argument 'make-array "an element type" type))))))
  (with-array-types (choose)))

(define (same-type? type name)
  (if (and (pair? type) (pair? name))
      (and (eq? (car type) (car name)) (same-type? (cdr type) (cdr name)))
      (eq? type name)))

(define-syntax build-array
  (syntax-rules ()
    ((_ dimensions has-fill? fill wrap-vector wrap-grid
        (tag description fits? convert make-store load store!))
     (let ((size (if (%fixnum? dimensions) dimensions (size-for dimensions)))
           (value (if has-fill? fill (if (eq? tag 'char) #\space 0))))
       (check-count 'make-array size)
       (check-argument 'make-array fits? description value)
       (let ((store (make-store 'make-array size)) (element (convert value)))
         (do ((index 0 (%fx+ index 1)))
             ((%fx<= size index))
           (store! store index element))
         (let* ((first (if (%fixnum? dimensions) (list size) dimensions))
                (second (rest-of first))
                (third (rest-of second)))
           (if (is-last? first)
               (wrap-vector store size)
               (wrap-grid store size (list-copy first) (is-last? second) (is-last? third)
                          (size-at first) (size-at second) (size-at third)))))))))

;; Macros, so that flow analysis judges each list of dimensions apart from the others.
(define-syntax rest-of (syntax-rules () ((_ sizes) (if (pair? sizes) (cdr sizes) '()))))
(define-syntax is-last? (syntax-rules () ((_ sizes) (and (pair? sizes) (null? (cdr sizes))))))
(define-syntax size-at
  (syntax-rules ()
    ((_ sizes) (let ((size (if (pair? sizes) (car sizes) 0))) (if (%fixnum? size) size 0)))))

(define (size-for dimensions)
  (check-argument 'make-array list? "a size or a list of sizes" dimensions)
  (let loop ((rest dimensions) (size 1))
    (if (pair? rest)
        (let ((dimension (car rest)))
          (check-count 'make-array dimension)
          (when (%fx*-overflows? size dimension)
            (out-of-range 'make-array dimensions))
          (loop (cdr rest) (%fx* size dimension)))
        size)))

;; An array of the same element type and dimensions, whose elements the caller must set.
(define-deferred (make-similar array)
  (define-syntax choose
    (syntax-rules ()
      ((_ size store (name tag is-vector? wrap-vector is-grid? wrap-grid make) ...)
       (cond ((is-vector? array) (wrap-vector store size))
             ...
             ((is-grid? array)
              (wrap-grid store size (grid-dimensions array) (grid-rank-2? array) (grid-rank-3? array)
                         (grid-first array) (grid-second array) (grid-third array)))
             ...
             (else (not-an-array 'array-map array))))))
  (let* ((size (array-size 'array-map array))
         (store (element-case 'array-map array (blank-store size))))
    (with-array-types (choose size store))))

(define-syntax blank-store
  (syntax-rules ()
    ((_ size (tag description fits? convert make-store load store!))
     (make-store 'array-map size))))
