;; The types of array, and the ways of telling them apart.

(define-syntax define-grid
  (syntax-rules ()
    ((_ tag type is-grid? wrap)
     (begin
       (define-record-type (type <grid>) construct is-grid?)
       (define load (with-element-type tag (element-loader)))
       (define-syntax wrap
         (syntax-rules ()
           ((_ field (... ...)) (construct 'tag load field (... ...)))))))))

;; Defines the types of grid, and two macros over all the types of array.
;;
;; (with-array-types (MACRO ARGUMENT ...)) appends a row for each type of element:
;; (NAME TAG IS-VECTOR? WRAP-VECTOR IS-GRID? WRAP-GRID MAKE).
;;
;; (with-array-type NAME (MACRO ARGUMENT ...) OTHERWISE) appends one such row.
(define-syntax define-array-types
  (syntax-rules ()
    ((_ (with-array-types with-array-type word ...)
        (name tag is-vector? wrap-vector grid-type) ...)
     (define-array-types "names" (with-array-types with-array-type word ...) ()
       (name tag is-vector? wrap-vector grid-type) ...))
    ((_ "names" macros (done ...) (column ...) more ...)
     (define-array-types "names" macros (done ... (column ... is-grid? wrap-grid make-array))
       more ...))
    ((_ "names" (with-array-types with-array-type word ...)
        ((name tag is-vector? wrap-vector grid-type is-grid? wrap-grid make) ...))
     (begin
       (define-grid tag grid-type is-grid? wrap-grid) ...
       (define-deferred (make dimensions has-fill? fill)
         (with-element-type tag (build-array dimensions has-fill? fill wrap-vector wrap-grid)))
       ...
       (define-syntax with-array-types
         (syntax-rules ()
           ((_ (macro argument (... ...)))
            (macro argument (... ...)
                   (name tag is-vector? wrap-vector is-grid? wrap-grid make) ...))))
       (define-syntax with-array-type
         (syntax-rules (word ...)
           ((_ name (macro argument (... ...)) otherwise)
            (macro argument (... ...) (name tag is-vector? wrap-vector is-grid? wrap-grid make)))
           ...
           ((_ other use otherwise) otherwise)))))))

(define-syntax bare (syntax-rules () ((_ store size) store)))

(define-array-types
  (with-array-types with-array-type
   t character bit fixnum single-float double-float signed-byte unsigned-byte)
  (t t vector? bare <array>)
  (character char string? bare <character-array>)
  (bit u1 u1vector? wrap-u1 <bit-array>)
  ((unsigned-byte 4) u4 u4vector? wrap-u4 <u4-array>)
  ((unsigned-byte 8) u8 bytevector? bare <u8-array>)
  ((signed-byte 8) s8 s8vector? wrap-s8 <s8-array>)
  ((unsigned-byte 16) u16 u16vector? wrap-u16 <u16-array>)
  ((signed-byte 16) s16 s16vector? wrap-s16 <s16-array>)
  ((unsigned-byte 32) u32 u32vector? wrap-u32 <u32-array>)
  ((signed-byte 32) s32 s32vector? wrap-s32 <s32-array>)
  ((unsigned-byte 64) u64 u64vector? wrap-u64 <u64-array>)
  ((signed-byte 64) s64 s64vector? wrap-s64 <s64-array>)
  (fixnum fixnum fixnum-vector? wrap-fixnum <fixnum-array>)
  (single-float f32 f32vector? wrap-f32 <f32-array>)
  (double-float f64 f64vector? wrap-f64 <f64-array>))

;; (element-case WHO ARRAY (MACRO ARGUMENT ...)) uses the macro with the row, in the table of
;; element types, of the array in a variable.
(define-syntax element-case
  (syntax-rules ()
    ((_ who array use)
     (with-array-types (element-case who array use)))
    ((_ who array use (name tag is-vector? wrap-vector is-grid? wrap-grid make) ...)
     (cond ((or (is-vector? array) (is-grid? array)) (with-element-type tag use))
           ...
           (else (not-an-array who array))))))

(define-syntax not-an-array
  (syntax-rules ()
    ((_ who value) (wrong-argument who "an array" value))))

;;; Shapes

(define-deferred (array? x)
  (or (vector? x) (bytevector? x) (string? x) (array-record? x)))

(define-deferred (array-size who array)
  (cond ((vector? array) (vector-length array))
        ((bytevector? array) (bytevector-length array))
        ((string? array) (string-length array))
        ((array-record? array) (array-record-size array))
        (else (not-an-array who array))))

(define-deferred (array-store array)
  (if (%record? array) (array-record-store array) array))

(define (dimensions-of who array)
  (if (grid? array) (grid-dimensions array) (list (array-size who array))))

(define (array-dimensions array)
  (list-copy (dimensions-of 'array-dimensions array)))

(define (array-rank array)
  (length (dimensions-of 'array-rank array)))

(define-deferred (array-dimension array axis)
  (cond ((not (grid? array))
         (let ((size (array-size 'array-dimension array)))
           (check-index 'array-dimension axis 1)
           size))
        ((and (eq? axis 0) (or (grid-rank-2? array) (grid-rank-3? array))) (grid-first array))
        ((and (eq? axis 1) (or (grid-rank-2? array) (grid-rank-3? array))) (grid-second array))
        ((and (eq? axis 2) (grid-rank-3? array)) (grid-third array))
        (else (listed-dimension (grid-dimensions array) axis))))

(define (listed-dimension dimensions axis)
  (check-index 'array-dimension axis (length dimensions))
  (list-ref dimensions axis))

;;; Declared types

;; Whether a variable holds an array of the type (simple-array ELEMENT DIMENSIONS).
(define-syntax array-of?
  (syntax-rules (* unsigned-byte)
    ((_ x * dimensions)
     (has-dimensions? x dimensions (and (array? x) (not (grid? x))) (grid? x)))
    ((_ x (unsigned-byte 1) dimensions) (array-of? x bit dimensions))
    ((_ x element dimensions)
     (with-array-type element (array-of? x dimensions "row")
       (syntax-error "no array has elements of type" element)))
    ((_ x dimensions "row" (name tag is-vector? wrap-vector is-grid? wrap-grid make))
     (has-dimensions? x dimensions (is-vector? x) (is-grid? x)))))

(define-syntax has-dimensions?
  (syntax-rules (*)
    ((_ x * is-vector is-grid) (or is-vector is-grid))
    ((_ x (size) is-vector is-grid) (and is-vector (is-size? size (array-size 'declare x))))
    ((_ x (first second) is-vector is-grid)
     (and is-grid (is-rank-2? x) (is-size? first (first-size x)) (is-size? second (second-size x))))
    ((_ x (first second third) is-vector is-grid)
     (and is-grid (is-rank-3? x)
          (is-size? first (first-size x))
          (is-size? second (second-size x))
          (is-size? third (third-size x))))
    ((_ x sizes is-vector is-grid) (and is-grid (has-sizes? x 'sizes)))))

(define-syntax is-size?
  (syntax-rules (*)
    ((_ * actual) #t)
    ((_ size actual) (eq? actual size))))

;; An access loads the same fields, and so finds their values known.
(define-deferred (is-rank-2? grid) (grid-rank-2? grid))
(define-deferred (is-rank-3? grid) (grid-rank-3? grid))
(define-deferred (first-size grid) (grid-first grid))
(define-deferred (second-size grid) (grid-second grid))
(define-deferred (third-size grid) (grid-third grid))

(define (has-sizes? grid sizes)
  (let loop ((dimensions (grid-dimensions grid)) (sizes sizes))
    (if (and (pair? dimensions) (pair? sizes))
        (and (or (eq? (car sizes) '*) (eq? (car sizes) (car dimensions)))
             (loop (cdr dimensions) (cdr sizes)))
        (eq? dimensions sizes))))
