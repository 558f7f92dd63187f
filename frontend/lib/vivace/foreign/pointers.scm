;; Pointers, and the memory behind them.

;; The address is a signed word, which makes all real ones fixnums on 64-bit targets.
(define-record-type pointer
  (make-pointer address)
  pointer?
  (address pointer-address))

(define address-count
  (cond-expand (lp64 #x10000000000000000) (else #x100000000)))
(define least-address
  (cond-expand (lp64 #x-8000000000000000) (else #x-80000000)))

(define (checked-address who pointer)
  (if (pointer? pointer) (pointer-address pointer) (wrong-argument who "a pointer" pointer)))

(define (wrapped-pointer integer)
  (make-pointer (if (%fixnum? integer) integer (wrap-address integer))))

(define (wrap-address integer)
  (%never-inline)
  (+ (modulo (- integer least-address) address-count) least-address))

(define (null-pointer)
  (make-pointer 0))

(define (null-pointer? pointer)
  (eq? (checked-address 'null-pointer? pointer) 0))

(define (pointer=? a b)
  (eqv? (checked-address 'pointer=? a) (checked-address 'pointer=? b)))

(define (pointer+ pointer bytes)
  (check-argument 'pointer+ exact-integer? "an exact integer" bytes)
  (wrapped-pointer (+ (checked-address 'pointer+ pointer) bytes)))

(define (integer->pointer integer)
  (check-argument 'integer->pointer exact-integer? "an exact integer" integer)
  (unless (or (%fixnum? integer) (and (<= least-address integer) (< integer address-count)))
    (out-of-range 'integer->pointer integer))
  (wrapped-pointer integer))

(define (pointer->integer pointer)
  (let ((address (checked-address 'pointer->integer pointer)))
    (if (< address 0) (+ address address-count) address)))

;;; Memory

;; The operand by which `%foreign` reaches `bytes` bytes at an offset from a pointer or in a buffer.
(define-syntax checked-place
  (syntax-rules ()
    ((_ who place offset bytes)
     (let ((buffer (bytes-of place)))
       (cond (buffer
              (check-index who offset (bytevector-length buffer))
              (if (%fx< (%fx- (bytevector-length buffer) offset) bytes)
                  (out-of-range who offset)
                  buffer))
             ((not (%fixnum? offset)) (wrong-argument who "an offset in bytes" offset))
             (else (dereferenced who place)))))))

(define-syntax dereferenced
  (syntax-rules ()
    ((_ who pointer)
     (cond ((not (pointer? pointer)) (wrong-argument who "a pointer" pointer))
           ((eq? (pointer-address pointer) 0) (raise-error who "the pointer is null"))
           (else (pointer-address pointer))))))

(define-syntax load-c
  (syntax-rules ()
    ((_ who place offset ("void" type . details))
     (syntax-error "no value can be taken from C as" type))
    ((_ who place offset (class type . details))
     (from-c who (%foreign (load) () type place offset) (class type . details)))))

(define-syntax store-c
  (syntax-rules ()
    ((_ who place offset x (class type . details))
     (%foreign (store) (type) void place offset (to-c who x (class type . details))))))

(define-syntax pointer-ref
  (syntax-rules ()
    ((_ type place) (pointer-ref type place 0))
    ((_ type place-expression offset-expression)
     (let ((place place-expression) (offset offset-expression))
       (%describe-c-types (checked-load place offset) () type)))))

(define-syntax checked-load
  (syntax-rules ()
    ((_ place offset () (class type bytes . details))
     (load-c "pointer-ref" (checked-place 'pointer-ref place offset bytes) offset
             (class type bytes . details)))))

(define-syntax pointer-set!
  (syntax-rules ()
    ((_ type place value) (pointer-set! type place 0 value))
    ((_ type place-expression offset-expression value)
     (let ((place place-expression) (offset offset-expression) (x value))
       (%describe-c-types (checked-store place offset x) () type)))))

(define-syntax checked-store
  (syntax-rules ()
    ((_ place offset x () (class type bytes . details))
     (store-c "pointer-set!" (checked-place 'pointer-set! place offset bytes) offset x
              (class type bytes . details)))))

(define-syntax size-of
  (syntax-rules ()
    ((_ type) (%describe-c-types (size-in) () type))))

(define-syntax size-in
  (syntax-rules ()
    ((_ () ("void" type . details)) (syntax-error "there is no size of" type))
    ((_ () (class type bytes . details)) bytes)))

(define (pointer->string pointer)
  (c-text->string "pointer->string"
                  (%c-call "vv_lend_text" (address) bytevector
                           (dereferenced 'pointer->string pointer))))

(define (pointer->bytevector pointer size)
  (check-count 'pointer->bytevector size)
  (let ((address (dereferenced 'pointer->bytevector pointer))
        (bytes (%make-bytevector size)))
    (%c-call "vv_bytes_move" (bytes int address int int) void bytes 0 address 0 size)
    bytes))
