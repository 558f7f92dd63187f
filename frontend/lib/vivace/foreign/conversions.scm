;; Checks and converts a value on its way to C, or from it.
;;
;; A description is `("class" type bytes detail ...)`, as `%describe-c-types` makes it, and `who` is
;; a string. The usual cases are expanded in place, where the optimizer can remove them.

(define (wrong-c-argument who expected value)
  (%never-inline)
  (wrong-argument (%make-symbol who) expected value))

;; A value that C can keep. `x` is a variable.
(define-syntax to-c
  (syntax-rules ()
    ((_ who x ("small" type bytes expected least greatest))
     (if (and (%fixnum? x) (%fx<= least x) (%fx<= x greatest))
         x
         (wrong-c-argument who expected x)))
    ((_ who x ("wide" type bytes expected least greatest))
     (if (and (%fixnum? x) (fixnum-not-below? x least))
         x
         (bignum-argument who expected x least greatest)))
    ((_ who x ("char" type bytes))
     (if (and (char? x) (%fx< (char->integer x) 256))
         (char->integer x)
         (wrong-c-argument who "a character with a code below 256" x)))
    ((_ who x ("bool" type bytes)) (if x 1 0))
    ((_ who x ("real" type bytes))
     (if (real? x) (inexact x) (wrong-c-argument who "a real number" x)))
    ((_ who x ("pointer" type bytes)) (address-of who "a pointer or #f" x))
    ((_ who x ("text" type bytes)) (address-of who "a pointer or #f" x))
    ((_ who x ("function" type bytes)) (address-of who "a pointer or #f" x))
    ((_ who x ("file" type bytes)) (stream-argument who x))
    ((_ who x (class type . details))
     (syntax-error "no value can be given to C as" type))))

;; An argument of a call, which can also be something that lasts only as long as the call.
(define-syntax lend-to-c
  (syntax-rules ()
    ((_ who x ("pointer" type bytes))
     (cond ((pointer? x) (pointer-address x))
           ((bytes-of x))
           (else (address-of who "a pointer, a bytevector, a numeric vector or #f" x))))
    ((_ who x ("text" type bytes))
     (cond ((string? x) (string->c-text who x))
           ((bytevector? x) x)
           (else (address-of who "a string, a bytevector, a pointer or #f" x))))
    ((_ who x ("mutable-text" type bytes))
     (if (string? x) (terminated-utf8 x) (address-of who "a string, a pointer or #f" x)))
    ((_ who x ("function" (function (parameter ...) result) bytes))
     (if (procedure? x)
         (lend-callback (foreign-callback (parameter ...) result x))
         (address-of who "a procedure, a pointer or #f" x)))
    ((_ who x ("function" type bytes))
     (syntax-error "expected (function (parameter-type ...) result-type), but found" type))
    ((_ who x description) (to-c who x description))))

;; What follows the call, given the argument and what was lent for it.
(define-syntax take-back
  (syntax-rules ()
    ((_ x lent ("mutable-text" . details))
     (when (string? x) (copy-changes! x lent)))
    ((_ x lent description) #f)))

(define-syntax from-c
  (syntax-rules ()
    ((_ who raw ("small" . details)) raw)
    ((_ who raw ("wide" type bytes expected 0 greatest)) (or raw (wide-result #f)))
    ((_ who raw ("wide" . details)) (or raw (wide-result #t)))
    ((_ who raw ("char" . details)) (%integer->char (%fxand raw 255)))
    ((_ who raw ("bool" . details)) (not (%fx= raw 0)))
    ((_ who raw ("real" . details)) raw)
    ((_ who raw ("void" . details)) raw)
    ((_ who raw ("pointer" . details)) (make-pointer (or raw (wide-result #t))))
    ((_ who raw ("function" . details)) (make-pointer (or raw (wide-result #t))))
    ((_ who raw ("text" . details)) (c-text->string who raw))
    ((_ who raw ("input-port" . details)) (stream->port who (or raw (wide-result #t)) #t))
    ((_ who raw ("output-port" . details)) (stream->port who (or raw (wide-result #t)) #f))
    ((_ who raw (class type . details))
     (syntax-error "no value can be taken from C as" type))))

(define-syntax address-of
  (syntax-rules ()
    ((_ who expected x)
     (cond ((pointer? x) (pointer-address x))
           (x (wrong-c-argument who expected x))
           (else 0)))))

;; The bytevector that holds a buffer's elements, or #f.
(define-syntax bytes-of
  (syntax-rules ()
    ((_ x)
     (let ((store (if (array-record? x) (array-record-store x) x)))
       (and (bytevector? store) store)))))

;;; Integers that may not be fixnums

(define-syntax fixnum-not-below?
  (syntax-rules ()
    ((_ x 0) (%fx<= 0 x))
    ((_ x least) #t)))

(define (bignum-argument who expected x least greatest)
  (%never-inline)
  (define (ordered? a b)
    (%fx<= (%c-call "vv_integer_compare" (object object) int a b) 0))
  (if (and (%bignum? x) (ordered? least x) (ordered? x greatest))
      x
      (wrong-c-argument who expected x)))

;; The result that has just turned out too wide for a fixnum. Two limbs hold it on any target.
(define (wide-result signed?)
  (%never-inline)
  (%c-call "vv_take_wide_result" (object int) integer (%make-bignum 2) (if signed? 1 0)))
