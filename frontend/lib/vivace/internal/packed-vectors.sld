;; The one-dimensional arrays that are records around a bytevector. Each type of element has a
;; record type to itself, so that flow analysis knows which of them a variable can hold.
(define-library (vivace internal packed-vectors)
  (import (vivace internal syntax)
          (vivace internal elements)
          (vivace internal numeric-vectors))
  (export u1vector? wrap-u1 u4vector? wrap-u4 s8vector? wrap-s8
          u16vector? wrap-u16 s16vector? wrap-s16 u32vector? wrap-u32 s32vector? wrap-s32
          u64vector? wrap-u64 s64vector? wrap-s64 fixnum-vector? wrap-fixnum
          f32vector? wrap-f32 f64vector? wrap-f64
          element-loader)
  (begin
    (define-syntax element-loader
      (syntax-rules ()
        ((_ (tag description fits? convert make-store load store!))
         (lambda (store index) (load store index)))))

    ;; `(wrap bytes size)` makes a vector.
    (define-syntax define-packed-vector
      (syntax-rules ()
        ((_ tag type is-vector? wrap)
         (begin
           (define-record-type (type <numeric-vector>) construct is-vector?)
           (define load (with-element-type tag (element-loader)))
           (define-syntax wrap
             (syntax-rules ()
               ((_ bytes size) (construct 'tag load bytes size))))))))

    (define-packed-vector u1 <bit-vector> u1vector? wrap-u1)
    (define-packed-vector u4 <u4vector> u4vector? wrap-u4)
    (define-packed-vector s8 <s8vector> s8vector? wrap-s8)
    (define-packed-vector u16 <u16vector> u16vector? wrap-u16)
    (define-packed-vector s16 <s16vector> s16vector? wrap-s16)
    (define-packed-vector u32 <u32vector> u32vector? wrap-u32)
    (define-packed-vector s32 <s32vector> s32vector? wrap-s32)
    (define-packed-vector u64 <u64vector> u64vector? wrap-u64)
    (define-packed-vector s64 <s64vector> s64vector? wrap-s64)
    (define-packed-vector fixnum <fixnum-vector> fixnum-vector? wrap-fixnum)
    (define-packed-vector f32 <f32vector> f32vector? wrap-f32)
    (define-packed-vector f64 <f64vector> f64vector? wrap-f64)))
