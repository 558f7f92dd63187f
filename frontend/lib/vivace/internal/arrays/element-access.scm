;; Loads and stores of numbers in a bytevector, in the target's byte order.

(define-syntax define-loads
  (syntax-rules ()
    ((_ (name primitive width) ...)
     (begin
       (define-syntax name (syntax-rules () ((_ bytes index) (primitive bytes index width))))
       ...))))

(define-syntax define-stores
  (syntax-rules ()
    ((_ (name primitive width) ...)
     (begin
       (define-syntax name (syntax-rules () ((_ bytes index x) (primitive bytes index width x))))
       ...))))

(define-loads
  (load-u1 load-part-of-byte 1)
  (load-u4 load-part-of-byte 4)
  (load-u8 %bytes-unsigned-ref 8)
  (load-s8 %bytes-signed-ref 8)
  (load-u16 %bytes-unsigned-ref 16)
  (load-s16 %bytes-signed-ref 16)
  (load-f32 %bytes-float-ref 32)
  (load-f64 %bytes-float-ref 64))

(define-stores
  (store-u1! store-part-of-byte! 1)
  (store-u4! store-part-of-byte! 4)
  (store-8! %bytes-integer-set! 8)
  (store-16! %bytes-integer-set! 16)
  (store-f32! %bytes-float-set! 32)
  (store-f64! %bytes-float-set! 64))

;;; Elements narrower than a byte, the first in its lowest bits

(define-inline (load-part-of-byte bytes index width)
  (let ((position (%fx* index width)))
    (%fxand (%fxshift-right (%bytes-u8-ref bytes (%fxshift-right position 3)) (%fxand position 7))
            (%fx- (%fxshift-left 1 width) 1))))

(define-inline (store-part-of-byte! bytes index width x)
  (let* ((position (%fx* index width))
         (offset (%fxshift-right position 3))
         (change (%fxxor x (load-part-of-byte bytes index width))))
    (%bytes-u8-set! bytes offset (%fxxor (%bytes-u8-ref bytes offset)
                                         (%fxshift-left change (%fxand position 7))))))

;;; Elements that need not be fixnums

(cond-expand
  (lp64
   (define-loads
     (load-u32 %bytes-unsigned-ref 32)
     (load-s32 %bytes-signed-ref 32)
     (load-fixnum %bytes-signed-ref 64))

   (define-stores
     (store-32! %bytes-integer-set! 32)
     (store-fixnum! %bytes-integer-set! 64))

   (define-inline (load-u64 bytes index)
     (%unsigned-word->integer (%bytes-word-ref bytes index)))

   (define-inline (load-s64 bytes index)
     (%signed-word->integer (%bytes-word-ref bytes index)))

   (define-inline (store-64! bytes index x)
     (%bytes-word-set! bytes index (%integer->word x))))

  (else
   (define-loads
     (load-u32 load-unsigned-parts 2)
     (load-s32 load-signed-parts 2)
     (load-u64 load-unsigned-parts 4)
     (load-s64 load-signed-parts 4)
     (load-fixnum %bytes-signed-ref 32))

   (define-stores
     (store-32! store-parts! 2)
     (store-64! store-parts! 4)
     (store-fixnum! %bytes-integer-set! 32))

   ;; An element has `count` parts of 16 bits. Part 0 is the least significant.
   (define (part-index index count part)
     (%fx+ (%fx* index count) (cond-expand (big-endian (%fx- (%fx- count 1) part)) (else part))))

   (define (append-lower-parts top bytes index count)
     (do ((part (%fx- count 2) (%fx- part 1))
          (n top (+ (* n #x10000) (load-u16 bytes (part-index index count part)))))
         ((%fx< part 0) n)))

   (define (load-unsigned-parts bytes index count)
     (let ((top (load-u16 bytes (part-index index count (%fx- count 1)))))
       (append-lower-parts top bytes index count)))

   (define (load-signed-parts bytes index count)
     (let ((top (load-s16 bytes (part-index index count (%fx- count 1)))))
       (append-lower-parts top bytes index count)))

   (define (store-parts! bytes index count x)
     (do ((part 0 (%fx+ part 1))
          (n x (floor-quotient n #x10000)))
         ((%fx= part count))
       (store-16! bytes (part-index index count part) (modulo n #x10000))))))
