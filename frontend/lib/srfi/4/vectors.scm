;; The procedures on each type of vector.

;; `wrap` and `unwrap` convert between a vector and its bytes. `load` and `store!` take the bytes
;; and the offset of an element, which has `size` bytes and satisfies `valid?`.
(define-syntax define-vector-procedures
  (syntax-rules ()
    ((_ (is-vector? make construct length-of ref put! ->list list->)
        (description wrap unwrap)
        (size element-description valid? load store!))
     (begin
       (define-inline (bytes-of who numbers)
         (if (is-vector? numbers) (unwrap numbers) (wrong-argument who description numbers)))

       (define-inline (offset-of who bytes index)
         (check-index who index (element-count bytes size))
         (%fx* index size))

       (define-inline (checked-store! who bytes offset value)
         (check-argument who valid? element-description value)
         (store! bytes offset value))

       (define-inline (length-of numbers)
         (element-count (bytes-of 'length-of numbers) size))

       (define-inline (ref numbers index)
         (let ((bytes (bytes-of 'ref numbers)))
           (load bytes (offset-of 'ref bytes index))))

       (define-inline (put! numbers index value)
         (let ((bytes (bytes-of 'put! numbers)))
           (checked-store! 'put! bytes (offset-of 'put! bytes index) value)))

       (define make
         (case-lambda
           ((count) (wrap (make-elements 'make count size)))
           ((count fill)
            (check-argument 'make valid? element-description fill)
            (let ((bytes (make-elements 'make count size)))
              (do ((offset 0 (%fx+ offset size)))
                  ((%fx= offset (bytevector-length bytes)) (wrap bytes))
                (store! bytes offset fill))))))

       (define (from-list who elements)
         (check-argument who list? "a list" elements)
         (let ((bytes (make-elements who (length elements) size)))
           (do ((rest elements (cdr rest)) (offset 0 (%fx+ offset size)))
               ((null? rest) (wrap bytes))
             (checked-store! who bytes offset (car rest)))))

       (define (list-> elements)
         (from-list 'list-> elements))

       (define (construct . elements)
         (from-list 'construct elements))

       (define (->list numbers)
         (let ((bytes (bytes-of '->list numbers)))
           (do ((offset (%fx- (bytevector-length bytes) size) (%fx- offset size))
                (result '() (cons (load bytes offset) result)))
               ((%fx< offset 0) result))))))))

(define-syntax define-wrapper
  (syntax-rules ()
    ((_ tag-name wrap unwrap type is-vector? lister)
     (begin
       (define-record-type (type <numeric-vector>) construct is-vector? (bytes unwrap))
       (define-inline (wrap bytes) (construct 'tag-name lister bytes))))))

(define-inline (element-count bytes size)
  (%fxquotient (bytevector-length bytes) size))

(define (make-elements who count size)
  (check-count who count)
  (if (%fx*-overflows? count size)
      (out-of-range who count)
      (make-bytevector (%fx* count size) 0)))

(define-inline (u8vector? x) (bytevector? x))
(define-inline (as-is bytes) bytes)

(define-vector-procedures
  (u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
   u8vector->list list->u8vector)
  ("a u8vector" as-is as-is)
  (1 "an unsigned 8-bit integer" u8? load-u8 store-8!))

(define-wrapper s8 wrap-s8 s8-bytes <s8vector> s8vector? s8vector->list)
(define-vector-procedures
  (s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
   s8vector->list list->s8vector)
  ("an s8vector" wrap-s8 s8-bytes)
  (1 "a signed 8-bit integer" s8? load-s8 store-8!))

(define-wrapper u16 wrap-u16 u16-bytes <u16vector> u16vector? u16vector->list)
(define-vector-procedures
  (u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
   u16vector->list list->u16vector)
  ("a u16vector" wrap-u16 u16-bytes)
  (2 "an unsigned 16-bit integer" u16? load-u16 store-16!))

(define-wrapper s16 wrap-s16 s16-bytes <s16vector> s16vector? s16vector->list)
(define-vector-procedures
  (s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
   s16vector->list list->s16vector)
  ("an s16vector" wrap-s16 s16-bytes)
  (2 "a signed 16-bit integer" s16? load-s16 store-16!))

(define-wrapper u32 wrap-u32 u32-bytes <u32vector> u32vector? u32vector->list)
(define-vector-procedures
  (u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
   u32vector->list list->u32vector)
  ("a u32vector" wrap-u32 u32-bytes)
  (4 "an unsigned 32-bit integer" u32? load-u32 store-32!))

(define-wrapper s32 wrap-s32 s32-bytes <s32vector> s32vector? s32vector->list)
(define-vector-procedures
  (s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
   s32vector->list list->s32vector)
  ("an s32vector" wrap-s32 s32-bytes)
  (4 "a signed 32-bit integer" s32? load-s32 store-32!))

(define-wrapper u64 wrap-u64 u64-bytes <u64vector> u64vector? u64vector->list)
(define-vector-procedures
  (u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
   u64vector->list list->u64vector)
  ("a u64vector" wrap-u64 u64-bytes)
  (8 "an unsigned 64-bit integer" u64? load-u64 store-64!))

(define-wrapper s64 wrap-s64 s64-bytes <s64vector> s64vector? s64vector->list)
(define-vector-procedures
  (s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
   s64vector->list list->s64vector)
  ("an s64vector" wrap-s64 s64-bytes)
  (8 "a signed 64-bit integer" s64? load-s64 store-64!))

(define-wrapper f32 wrap-f32 f32-bytes <f32vector> f32vector? f32vector->list)
(define-vector-procedures
  (f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
   f32vector->list list->f32vector)
  ("an f32vector" wrap-f32 f32-bytes)
  (4 "a real number" real? load-f32 store-f32!))

(define-wrapper f64 wrap-f64 f64-bytes <f64vector> f64vector? f64vector->list)
(define-vector-procedures
  (f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
   f64vector->list list->f64vector)
  ("an f64vector" wrap-f64 f64-bytes)
  (8 "a real number" real? load-f64 store-f64!))
