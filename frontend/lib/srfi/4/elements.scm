;; How each type of element lies in bytes. The callers have checked every offset and value.

;;; Ranges

(define-syntax define-range
  (syntax-rules ()
    ((_ name least greatest)
     (define-inline (name x)
       (and (exact-integer? x) (<= least x greatest))))))

(define-range u8? 0 #xff)
(define-range s8? #x-80 #x7f)
(define-range u16? 0 #xffff)
(define-range s16? #x-8000 #x7fff)
(define-range u32? 0 #xffffffff)
(define-range s32? #x-80000000 #x7fffffff)

(define-inline (u64? x)
  (if (%fixnum? x) (%fx<= 0 x) (and (%bignum? x) (<= 0 x #xffffffffffffffff))))

(define-inline (s64? x)
  (or (%fixnum? x) (and (%bignum? x) (<= #x-8000000000000000 x #x7fffffffffffffff))))

;;; Integers

;; The offsets of the halves of an element, each of `size` bytes.
(cond-expand
  (big-endian
   (define-inline (low-half offset size) (%fx+ offset size))
   (define-inline (high-half offset size) offset))
  (else
   (define-inline (low-half offset size) offset)
   (define-inline (high-half offset size) (%fx+ offset size))))

;; Reads a fixnum as two's complement, given the value of its sign bit.
(define-inline (signed n sign-bit)
  (%fx- (%fxxor n sign-bit) sign-bit))

(define-inline (load-u8 bytes offset)
  (bytevector-u8-ref bytes offset))

(define-inline (load-s8 bytes offset)
  (signed (load-u8 bytes offset) #x80))

(define-inline (store-8! bytes offset n)
  (bytevector-u8-set! bytes offset (%fxand n #xff)))

(define-inline (load-u16 bytes offset)
  (%fxor (load-u8 bytes (low-half offset 1))
         (%fxshift-left (load-u8 bytes (high-half offset 1)) 8)))

(define-inline (load-s16 bytes offset)
  (signed (load-u16 bytes offset) #x8000))

(define-inline (store-16! bytes offset n)
  (store-8! bytes (low-half offset 1) n)
  (store-8! bytes (high-half offset 1) (%fxshift-right n 8)))

;; Defines the access to an element that may not be a fixnum, by halves of `size` bytes that each
;; count up to `base`.
(define-syntax define-halved
  (syntax-rules ()
    ((_ (load-unsigned load-signed store!) size base (unsigned-half signed-half store-half!))
     (begin
       (define (load-unsigned bytes offset)
         (+ (unsigned-half bytes (low-half offset size))
            (* (unsigned-half bytes (high-half offset size)) base)))
       (define (load-signed bytes offset)
         (+ (unsigned-half bytes (low-half offset size))
            (* (signed-half bytes (high-half offset size)) base)))
       (define (store! bytes offset n)
         (store-half! bytes (low-half offset size) (modulo n base))
         (store-half! bytes (high-half offset size) (floor-quotient n base)))))))

(define-halved (load-halved-u32 load-halved-s32 store-halved-32!) 2 #x10000
  (load-u16 load-s16 store-16!))

(define-inline (fixnum-holds-32-bits?)
  (%fx< 32 (%fixnum-bits)))

(define-inline (load-u32 bytes offset)
  (if (fixnum-holds-32-bits?) (%bytes-u32-ref bytes offset) (load-halved-u32 bytes offset)))

(define-inline (load-s32 bytes offset)
  (if (fixnum-holds-32-bits?)
      (signed (%bytes-u32-ref bytes offset) (%fxshift-left 1 31))
      (load-halved-s32 bytes offset)))

(define-inline (store-32! bytes offset n)
  (if (fixnum-holds-32-bits?)
      (%bytes-u32-set! bytes offset (%fxand n (%fx- (%fxshift-left 1 32) 1)))
      (store-halved-32! bytes offset n)))

(define-halved (load-u64 load-s64 store-64!) 4 #x100000000
  (load-u32 load-s32 store-32!))

;;; Reals

(define-inline (load-f32 bytes offset)
  (%c-call "vv_load_single" (bytes int) double bytes offset))

(define-inline (store-f32! bytes offset x)
  (%c-call "vv_store_single" (bytes int double) void bytes offset (inexact x)))

(define-inline (load-f64 bytes offset)
  (%bytes-f64-ref bytes offset))

(define-inline (store-f64! bytes offset x)
  (%bytes-f64-set! bytes offset (inexact x)))
