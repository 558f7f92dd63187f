;; The table of element types.

(define-syntax define-element-table
  (syntax-rules ()
    ((_ name (tag column ...) ...)
     (define-syntax name
       (syntax-rules (tag ...)
         ((_ tag (macro argument (... ...))) (macro argument (... ...) ('tag column ...)))
         ...)))))

(define-element-table with-element-type
  (t "any value" anything? same make-values vector-ref vector-set!)
  (char "a character" char? same make-characters string-ref string-set!)
  (u1 "a bit" u1? same make-1-bit-store load-u1 store-u1!)
  (u4 "an unsigned 4-bit integer" u4? same make-4-bit-store load-u4 store-u4!)
  (u8 "an unsigned 8-bit integer" u8? same make-8-bit-store load-u8 store-8!)
  (s8 "a signed 8-bit integer" s8? same make-8-bit-store load-s8 store-8!)
  (u16 "an unsigned 16-bit integer" u16? same make-16-bit-store load-u16 store-16!)
  (s16 "a signed 16-bit integer" s16? same make-16-bit-store load-s16 store-16!)
  (u32 "an unsigned 32-bit integer" u32? same make-32-bit-store load-u32 store-32!)
  (s32 "a signed 32-bit integer" s32? same make-32-bit-store load-s32 store-32!)
  (u64 "an unsigned 64-bit integer" u64? same make-64-bit-store load-u64 store-64!)
  (s64 "a signed 64-bit integer" s64? same make-64-bit-store load-s64 store-64!)
  (fixnum "a small exact integer" %fixnum? same make-word-store load-fixnum store-fixnum!)
  (f32 "a real number" real? nearest-single make-32-bit-store load-f32 store-f32!)
  (f64 "a real number" real? inexact make-64-bit-store load-f64 store-f64!))

;;; Ranges and conversions

(define-syntax anything? (syntax-rules () ((_ x) #t)))
(define-syntax same (syntax-rules () ((_ x) x)))
(define-syntax nearest-single (syntax-rules () ((_ x) (%single (inexact x)))))

;; The operand is a variable. `kind?` is the narrowest test that the whole range passes.
(define-syntax define-ranges
  (syntax-rules ()
    ((_ kind? (name least greatest) ...)
     (begin
       (define-syntax name
         (syntax-rules ()
           ((_ x) (and (kind? x) (%<= least x) (%<= x greatest)))))
       ...))))

(define-ranges %fixnum?
  (u1? 0 1)
  (u4? 0 #xf)
  (u8? 0 #xff)
  (s8? #x-80 #x7f)
  (u16? 0 #xffff)
  (s16? #x-8000 #x7fff))

(define-syntax kind-of-32-bits?
  (syntax-rules ()
    ((_ x) (cond-expand (lp64 (%fixnum? x)) (else (exact-integer? x))))))

(define-ranges kind-of-32-bits?
  (u32? 0 #xffffffff)
  (s32? #x-80000000 #x7fffffff))

(define-syntax u64?
  (syntax-rules ()
    ((_ x) (and (exact-integer? x) (%<= 0 x) (%<= x #xffffffffffffffff)))))

(define-syntax s64?
  (syntax-rules ()
    ((_ x) (and (exact-integer? x) (%<= #x-8000000000000000 x) (%<= x #x7fffffffffffffff)))))

;;; Stores

(define-syntax make-values (syntax-rules () ((_ who size) (%make-blank-vector size))))
(define-syntax make-characters (syntax-rules () ((_ who size) (make-string size))))

;; The bits past the last element are zero, so that equal arrays have equal bytes.
(define (make-packed-store who size bits)
  (when (%fx*-overflows? size (%fx* 2 bits))
    (out-of-range who size))
  (let* ((count (%fxshift-right (%fx+ (%fx* size bits) 7) 3))
         (bytes (%make-bytevector count)))
    (when (%fx< 0 count)
      (%bytes-u8-set! bytes (%fx- count 1) 0))
    bytes))

(define-syntax define-packed-stores
  (syntax-rules ()
    ((_ (name bits) ...)
     (begin
       (define-syntax name (syntax-rules () ((_ who size) (make-packed-store who size bits))))
       ...))))

(define-packed-stores
  (make-1-bit-store 1)
  (make-4-bit-store 4)
  (make-8-bit-store 8)
  (make-16-bit-store 16)
  (make-32-bit-store 32)
  (make-64-bit-store 64)
  (make-word-store (cond-expand (lp64 64) (else 32))))
