;; The procedures on each type of vector.

(define-syntax define-vector-procedures
  (syntax-rules ()
    ((_ names (vector-description wrap) element-type)
     (define-vector-procedures
       names (vector-description wrap array-record-store array-record-size) element-type))
    ((_ (is-vector? make construct length-of ref put! ->list list->)
        (vector-description wrap bytes-of size-of)
        (tag description fits? convert make-store load store!))
     (begin
       (define-deferred (checked-size who numbers)
         (check-argument who is-vector? vector-description numbers)
         (size-of numbers))

       (define-inline (checked-store! who bytes index value)
         (if (fits? value)
             (store! bytes index (convert value))
             (wrong-argument who description value)))

       (define-deferred (length-of numbers)
         (checked-size 'length-of numbers))

       (define-deferred aref (ref numbers index)
         (check-argument 'ref is-vector? vector-description numbers)
         (check-index 'ref index (size-of numbers))
         (load (bytes-of numbers) index))

       (define-deferred (put! numbers index value)
         (check-argument 'put! is-vector? vector-description numbers)
         (check-index 'put! index (size-of numbers))
         (checked-store! 'put! (bytes-of numbers) index value))

       (define make
         (case-lambda
           ((count) (make count 0))
           ((count fill)
            (check-count 'make count)
            (check-argument 'make fits? description fill)
            (let ((bytes (make-store 'make count)) (element (convert fill)))
              (do ((index 0 (%fx+ index 1)))
                  ((%fx<= count index) (wrap bytes count))
                (store! bytes index element))))))

       (define (from-list who elements)
         (check-argument who list? "a list" elements)
         (let ((bytes (make-store who (length elements))))
           (do ((rest elements (cdr rest)) (index 0 (%fx+ index 1)))
               ((null? rest) (wrap bytes index))
             (checked-store! who bytes index (car rest)))))

       (define (list-> elements)
         (from-list 'list-> elements))

       (define (construct . elements)
         (from-list 'construct elements))

       (define (->list numbers)
         (do ((index (%fx- (checked-size '->list numbers) 1) (%fx- index 1))
              (result '() (cons (load (bytes-of numbers) index) result)))
             ((%fx< index 0) result)))))))

(define-inline (u8vector? x) (bytevector? x))
(define-syntax as-is (syntax-rules () ((_ bytes size ...) bytes)))

(with-element-type u8
  (define-vector-procedures
    (u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
     u8vector->list list->u8vector)
    ("a u8vector" as-is as-is bytevector-length)))

(with-element-type s8
  (define-vector-procedures
    (s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
     s8vector->list list->s8vector)
    ("an s8vector" wrap-s8)))

(with-element-type u16
  (define-vector-procedures
    (u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
     u16vector->list list->u16vector)
    ("a u16vector" wrap-u16)))

(with-element-type s16
  (define-vector-procedures
    (s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
     s16vector->list list->s16vector)
    ("an s16vector" wrap-s16)))

(with-element-type u32
  (define-vector-procedures
    (u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
     u32vector->list list->u32vector)
    ("a u32vector" wrap-u32)))

(with-element-type s32
  (define-vector-procedures
    (s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
     s32vector->list list->s32vector)
    ("an s32vector" wrap-s32)))

(with-element-type u64
  (define-vector-procedures
    (u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
     u64vector->list list->u64vector)
    ("a u64vector" wrap-u64)))

(with-element-type s64
  (define-vector-procedures
    (s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
     s64vector->list list->s64vector)
    ("an s64vector" wrap-s64)))

(with-element-type f32
  (define-vector-procedures
    (f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
     f32vector->list list->f32vector)
    ("an f32vector" wrap-f32)))

(with-element-type f64
  (define-vector-procedures
    (f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
     f64vector->list list->f64vector)
    ("an f64vector" wrap-f64)))
