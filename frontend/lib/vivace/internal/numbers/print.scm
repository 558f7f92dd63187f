;; number->string. Every error report can reach the path for fixnums, so that path must not
;; need GMP.

(define number->string
  (case-lambda
    ((z) (number->text z 10))
    ((z radix) (number->text z (checked-radix 'number->string radix)))))

(define (checked-radix who radix)
  (if (and (%fixnum? radix) (%fx<= 2 radix) (%fx<= radix 36))
      radix
      (wrong-argument who "a radix from 2 to 36" radix)))

(define-shared (number->text z radix)
  (cond ((%fixnum? z) (if (%fx= radix 10) (fixnum->decimal z) (fixnum->text z radix)))
        ((%flonum? z) (flonum->text z radix))
        ((%bignum? z) (bignum->text z radix))
        ((%ratnum? z) (ratnum->text z radix))
        ((%compnum? z) (compnum->text z radix))
        (else (wrong-argument 'number->string "a number" z))))

;;; Integers

(define (fixnum->decimal n)
  (let* ((length (%c-call "vv_decimal_length" (int) int n))
         (text (%make-string length)))
    (%c-call "vv_store_decimal" (bytes int int) void text length n)
    text))

(define (digit->char digit)
  (%integer->char (if (%fx< digit 10)
                      (%fx+ (char->integer #\0) digit)
                      (%fx+ (char->integer #\a) (%fx- digit 10)))))

(define (count-digits n radix)
  (let loop ((rest (%fxquotient n radix)) (count 1))
    (if (%fx= rest 0) count (loop (%fxquotient rest radix) (%fx+ count 1)))))

;; The digits come from the negative of the magnitude, which is a fixnum even for the least one.
(define (fixnum->text n radix)
  (let* ((start (if (%fx< n 0) 1 0))
         (length (%fx+ start (count-digits n radix)))
         (text (%make-string length)))
    (%string-set! text 0 #\-)
    (let loop ((n (if (%fx< n 0) n (%fx- 0 n))) (i (%fx- length 1)))
      (if (%fx< i start)
          text
          (let ((rest (%fxquotient n radix)))
            (%string-set! text i (digit->char (%fx- (%fx* rest radix) n)))
            (loop rest (%fx- i 1)))))))

(define (bignum->text n radix)
  (let ((buffer (%make-bytevector (%c-call "vv_integer_text_room" (object int) int n radix))))
    (ascii->string buffer (%c-call "vv_integer_to_text" (bytes object int) int buffer n radix))))

(define-shared (ascii->string buffer length)
  (let ((text (%make-string length)))
    (do ((i 0 (%fx+ i 1)))
        ((%fx= i length) text)
      (%string-set! text i (%integer->char (bytevector-u8-ref buffer i))))))

;;; Flonums

;; The longest texts that double_text.c writes.
(define max-decimal-length 25)
(define max-binary-length 1077)

(define (flonum->text x radix)
  (cond ((flonum-nan? x) (string-append "+nan.0"))
        ((not (flonum-finite? x)) (string-append (if (%fl< x 0.0) "-" "+") "inf.0"))
        ((%fx= radix 10)
         (let ((buffer (%make-bytevector max-decimal-length)))
           (ascii->string buffer (%c-call "vv_double_to_decimal" (bytes double) int buffer x))))
        ((%fx= (%fxand radix (%fx- radix 1)) 0)
         (let ((buffer (%make-bytevector max-binary-length)))
           (ascii->string buffer
                          (%c-call "vv_double_to_binary" (bytes double int) int buffer x radix))))
        (else (wrong-argument 'number->string
                              "a radix of 10 or a power of two, for an inexact number"
                              radix))))

;;; Numbers of two parts

(define (ratnum->text x radix)
  (string-append (number->text (%ratnum-numerator x) radix)
                 "/"
                 (number->text (%ratnum-denominator x) radix)))

;; Above radix 18, i is a digit, and only a real part keeps +i from being an integer.
(define (compnum->text z radix)
  (let-parts ((x y z))
    (string-append (if (and (eq? x 0) (%fx<= radix 18)) "" (number->text x radix))
                   (coefficient->text y radix)
                   "i")))

(define (coefficient->text y radix)
  (cond ((eq? y 1) "+")
        ((eq? y -1) "-")
        (else (let ((text (number->text y radix)))
                (case (string-ref text 0)
                  ((#\+ #\-) text)
                  (else (string-append "+" text)))))))
