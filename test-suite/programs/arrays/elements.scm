;; Every element type, at the ends of its range, in arrays of rank one and two.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (srfi 4) (vivace array) (expect))

(define (elements array)
  (reverse (array-fold (lambda (items item) (cons item items)) '() array)))

;; Stores two values in the middle of a row of fills, and gives all the elements.
(define-syntax round-trips
  (syntax-rules ()
    ((_ (type fill low high) ...)
     (begin
       (expect ((let ((row (make-array 4 'type fill)))
                  (aset! row 1 low)
                  (aset! row 2 high)
                  (list (aref row 0) (aref row 1) (aref row 2) (aref row 3)))
                (fill low high fill))
               ((let ((table (make-array '(2 2) (car '(type)) fill)))
                  (aset! table 0 1 low)
                  (aset! table 1 0 high)
                  (elements table))
                (fill low high fill)))
       ...))))

(round-trips
 (t #f "low" 2.5)
 (character #\a #\nul #\x3bb)
 (bit 1 0 1)
 ((unsigned-byte 4) 9 0 15)
 ((unsigned-byte 8) 7 0 255)
 ((signed-byte 8) 7 -128 127)
 ((unsigned-byte 16) 7 0 65535)
 ((signed-byte 16) 7 -32768 32767)
 ((unsigned-byte 32) 7 0 4294967295)
 ((signed-byte 32) 7 -2147483648 2147483647)
 ((unsigned-byte 64) 1152921504606846976 1152921504606846975 18446744073709551615)
 ((signed-byte 64) -1152921504606846977 -9223372036854775808 9223372036854775807)
 (fixnum 7 -536870912 536870911)
 (single-float 0.5 -inf.0 16777216.0)
 (double-float 0.1 -0.0 1e300))

(expect
 ;; Rank one is the matching vector.
 ((make-array 2 't 'x) #(x x))
 ((make-array '(2) '(unsigned-byte 8) 5) #u8(5 5))
 ((make-array 2 'character #\z) "zz")
 ((f64vector->list (make-array 2 'double-float)) (0.0 0.0))
 ((s16vector->list (make-array '(1) '(signed-byte 16) -3)) (-3))
 ((aref (f32vector 1.5 0.1) 1) 0.10000000149011612)
 ((aref #(a b) 1) b)
 ((aref "ab" 1) #\b)
 ((aref (make-array 1 'double-float 3) 0) 3.0)
 ((elements (make-array 11 'bit 1)) (1 1 1 1 1 1 1 1 1 1 1)))

(define bits (make-array 3 'bit))
(define bytes (make-array '(1 1) '(signed-byte 8)))
(define wide (make-array 1 '(unsigned-byte 64)))
(define signed (make-array 1 '(signed-byte 64)))

(expect-errors
 (aset! bits 0 2)
 (aset! bytes 0 0 128)
 (aset! bytes 0 0 1.0)
 (aset! wide 0 -1)
 (aset! wide 0 18446744073709551616)
 (aset! signed 0 9223372036854775808)
 (aset! (make-array 1 'fixnum) 0 9223372036854775808)
 (aset! (make-array 1 'double-float) 0 'x)
 (aset! (make-array 1 'character) 0 65)
 (make-array 1 '(unsigned-byte 4) 16)
 (make-array 1 '(signed-byte 4))
 (make-array 1 'float))

(report)
