;; Every C type, as an argument, as a result and in memory.
;; flags: -I ../../support types.c
;; stdout: all as expected
(import (scheme base) (srfi 4) (vivace array) (vivace foreign) (expect))

(define-syntax call
  (syntax-rules ()
    ((_ parameters result name argument ...)
     ((foreign-procedure parameters result name) argument ...))))

(define-syntax expect-integer-type
  (syntax-rules ()
    ((_ type (same widen narrow) least greatest)
     (let ((same* (foreign-procedure (type) type same))
           (widen* (foreign-procedure (type) int64_t widen))
           (narrow* (foreign-procedure (uint64_t) type narrow))
           (cell (make-bytevector 9)))
       (define (stored x) (pointer-set! type cell 1 x) (pointer-ref type cell 1))
       (define (refuses? x) (guard (error (#t #t)) (same* x) #f))
       (expect ((map same* (list least 0 greatest)) (least 0 greatest))
               ((map stored (list least 0 greatest)) (least 0 greatest))
               ((widen* least) least)
               ((narrow* #xff00000000000000) 0)
               ((map refuses? (list (- least 1) (+ greatest 1) 1.0 1/2 #f)) (#t #t #t #t #t)))))))

(define-syntax expect-64-bit-type
  (syntax-rules ()
    ((_ type same value ...)
     (expect ((map (foreign-procedure (type) type same) '(value ...)) (value ...))))))

(expect-integer-type int8_t ("same_s8" "widen_s8" "narrow_s8") -128 127)
(expect-integer-type uint8_t ("same_u8" "widen_u8" "narrow_u8") 0 255)
(expect-integer-type short ("same_s16" "widen_s16" "narrow_s16") -32768 32767)
(expect-integer-type unsigned-short ("same_u16" "widen_u16" "narrow_u16") 0 65535)
(expect-integer-type int ("same_s32" "widen_s32" "narrow_s32") -2147483648 2147483647)
(expect-integer-type unsigned ("same_u32" "widen_u32" "narrow_u32") 0 4294967295)
(expect-64-bit-type int64_t "same_s64" #x-8000000000000000 #x-1000000000000001 #x-1000000000000000
                    #x-20000001 -1 #x20000000 #xfffffffffffffff #x1000000000000000
                    #x7fffffffffffffff)
(expect-64-bit-type uint64_t "same_u64" 0 #x1fffffff #x20000000 #x1000000000000000
                    #xffffffffffffffff)

(define largest-word (- (expt 256 (size-of size_t)) 1))

(expect
 ((call (int64_t) int8_t "narrow_s8" #x1234ff) -1)
 ((call (int64_t) uint16_t "narrow_u16" -1) 65535)
 ((call (uint8_t) int64_t "widen_u8" 255) 255)
 ((call (unsigned) int64_t "widen_u32" 4294967295) 4294967295)
 ((= (call (size_t) size_t "same_size" largest-word) largest-word) #t)
 ((call (long) long "same_long" -2000000000) -2000000000)
 ((call (char) char "same_char" #\xe9) #\xe9)
 ((= (call (char) int64_t "widen_char" #\xc8) (call () int "plain_char_value")) #t)
 ((call (signed-char) int64_t "widen_s8" #\xff) -1)
 ((call (unsigned-char) int64_t "widen_u8" #\xff) 255)
 ((map (foreign-procedure (bool) bool "same_bool") '(#f #t 0)) (#f #t #t))
 ((call (float) float "same_float" 0.1) 0.10000000149011612)
 ((call (double) double "same_double" 1/4) 0.25)
 ((call (long-double) long-double "same_long_double" 0.1) 0.1)
 ((call (long-double int) long-double "ldexpl" 3 4) 48.0)
 ((= (size-of long-double) (call () size_t "long_double_size")) #t)
 ((call (int8_t double uint16_t float int64_t int float uint8_t int64_t short int8_t float unsigned
                int)
        double "weigh" -1 2.5 60000 0.25 -5000000000 -6 0.5 200 7 -300 -9 1.5 4000000000 -2)
  27000178526.5))

;;; Variadic functions

(define (formatted n x text)
  (let* ((buffer (make-bytevector 64))
         (size ((foreign-procedure (void* size_t char* ... short float char* int64_t) int "snprintf")
                buffer 64 "%d %.2f %s %lld" n x text -5000000000)))
    (utf8->string buffer 0 size)))

(define sum-doubles (foreign-procedure (int ... double float double) double "sum_doubles"))

(expect ((formatted -3 1.5 "é") "-3 1.50 é -5000000000")
        ((sum-doubles 3 1 0.5 0.25) 1.75))

;;; Text

(define strlen (foreign-procedure (char*) size_t "strlen"))
(define strchr (foreign-procedure (char* int) char* "strchr"))
(define strdup (foreign-procedure (char*) void* "strdup"))
(define free (foreign-procedure (void*) void "free"))

(expect ((strlen "aλ😀") 7)
        ((strchr "left:λ😀" 58) ":λ😀")
        ((strchr "left" 58) #f)
        ((let* ((copy (strdup "naïve")) (text (pointer->string copy))) (free copy) text) "naïve")
        ((let ((text (make-string 4 #\.)))
           (call (mutable-char* char* size_t) void* "memcpy" text "ab" 2)
           text)
         "ab.."))

;;; Pointers

(define same-pointer (foreign-procedure (void*) void* "same_pointer"))
(define sample (foreign-address "exported_sample"))
(define block ((foreign-procedure (size_t size_t) void* "calloc") 4 8))

(pointer-set! double block 9 -2.5)
(pointer-set! void* block sample)

(expect ((null-pointer? (same-pointer #f)) #t)
        ((pointer=? (same-pointer block) block) #t)
        ((let ((address (quotient largest-word 3)))
           (map (lambda (n) (= n (pointer->integer (same-pointer (integer->pointer n)))))
                (list 1 address (* 2 address) largest-word)))
         (#t #t #t #t))
        ((pointer->integer (pointer+ (integer->pointer largest-word) 3)) 2)
        ((list (pointer-ref char sample) (pointer-ref short sample 2) (pointer-ref float sample 4)
               (pointer-ref char* sample 8))
         (#\q -7 0.5 "grüß"))
        ((pointer-ref double (pointer+ block 9)) -2.5)
        ((pointer->bytevector (pointer-ref void* block) 1) #u8(113))
        (((pointer->procedure (int) int (foreign-address "abs")) -4) 4)
        ((begin (call (int) int "close" -1) (foreign-errno)) 9))

;;; Buffers

(define memcpy (foreign-procedure (void* void* size_t) void "memcpy"))

(expect ((let ((to (make-f32vector 3 0.0)))
           (memcpy to (f32vector 1.5 2.5) 8)
           (f32vector->list to))
         (1.5 2.5 0.0))
        ((let ((grid (make-array '(2 2) '(signed-byte 16) 0)))
           (memcpy grid (s16vector 1 2 -3 4) 8)
           (list (aref grid 1 0) (pointer-ref short grid 6)))
         (-3 4)))

(expect-errors (memcpy (make-array '(2 2) 't 0) #f 0))

;;; Errors

(define abs* (foreign-procedure (int) int "abs"))

(expect ((abs* (expt 2 31))
         "abs: expected a C int (an exact integer from -2147483648 to 2147483647), got")
        ((call (char) char "same_char" #\λ)
         "same_char: expected a character with a code below 256, got")
        ((strlen "a\x0;b") "strlen: expected a string with no NUL character, got")
        ((strchr #u8(58 255 0) 58) "strchr: the bytes are not valid UTF-8 at index")
        ((pointer-ref int (null-pointer)) "pointer-ref: the pointer is null")
        ((pointer-ref int (make-bytevector 7) 4) "pointer-ref: argument out of range:")
        ((pointer-set! char* block "temporary") "pointer-set!: expected a pointer or #f, got"))

(expect-errors (strlen 5) (free "text") (pointer+ 1 1) (integer->pointer (expt 2 64))
               (pointer->string #f) (pointer->bytevector block -1))

(report)
