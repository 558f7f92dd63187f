;; SRFI 4: each type holds its extreme values, refuses others, and is a type of its own.
;; flags: -I ../numbers
;; stdout: failures: 0
(import (scheme base) (scheme write) (srfi 4) (srfi 69) (examples))

(define (check-type is? make construct size ref put! ->list list-> low high . invalid)
  (let ((numbers (make 3 high)))
    (put! numbers 1 low)
    (examples ->list
      (,numbers => (,high ,low ,high)) (,(construct) => ()) (,(list-> (list low)) => (,low))
      (#(1) raises))
    (examples size (,numbers => 3) (,(make 0) => 0))
    (examples ref
      (,numbers 1 => ,low) (,numbers 2 => ,high) (,numbers 3 raises) (,numbers -1 raises))
    (examples is? (,numbers => #t) (#(1) => #f))
    (examples make (-1 raises) (,(expt 10 30) raises))
    (examples list-> ((,low . ,low) raises))
    (for-each (lambda (x)
                (examples put! (,numbers 0 ,x raises))
                (examples make (1 ,x raises))
                (examples construct (,low ,x raises)))
              invalid)))

(check-type u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
            u8vector->list list->u8vector 0 255 -1 256 1.0)
(check-type s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
            s8vector->list list->s8vector -128 127 -129 128)
(check-type u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
            u16vector->list list->u16vector 0 65535 -1 65536 1.0)
(check-type s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
            s16vector->list list->s16vector -32768 32767 -32769 32768)
(check-type u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
            u32vector->list list->u32vector 0 4294967295 -1 4294967296 1.0)
(check-type s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
            s32vector->list list->s32vector -2147483648 2147483647 -2147483649 2147483648)
(check-type u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
            u64vector->list list->u64vector
            0 18446744073709551615 -1 18446744073709551616 1.0)
(check-type s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
            s64vector->list list->s64vector
            -9223372036854775808 9223372036854775807 -9223372036854775809 9223372036854775808)
(check-type f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
            f32vector->list list->f32vector -0.0 1.5 +i)
(check-type f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
            f64vector->list list->f64vector -0.0 1e300 'a)

(examples (lambda (x) (f32vector-ref (f32vector x) 0))
  (0.1 => 0.10000000149011612) (1e300 => +inf.0) (1/2 => 0.5))
(examples (lambda (n) (s64vector-ref (s64vector n) 0)) (-1 => -1) (-4294967297 => -4294967297))
(examples (lambda (x) (values (bytevector? x) (u8vector? x) (s8vector? x) (u16vector? x)))
  (#u8(1 2) => #t #t #f #f) (,(s8vector 1 2) => #f #f #t #f))

(define (written datum)
  (let ((port (open-output-string)))
    (write datum port)
    (get-output-string port)))

(examples written
  (,(s16vector -1 2) => "#s16(-1 2)") ((,(f64vector 0.5) ,(u64vector)) => "(#f64(0.5) #u64())"))

(examples equal?
  (,(f64vector 1 2) ,(f64vector 1 2) => #t) ((,(s8vector)) (,(s8vector)) => #t)
  (,(f64vector 1 2) ,(f64vector 1) => #f) (,(f64vector 0.0) ,(f64vector -0.0) => #f)
  (,(s8vector 1) ,(s16vector 1) => #f) (,(s8vector 1) #u8(1) => #f))

(let ((table (alist->hash-table (list (cons (s32vector 1 2) 'found)) equal?)))
  (examples (lambda (key) (hash-table-ref/default table key #f))
    (,(s32vector 1 2) => found) (,(s32vector 2 1) => #f)))

(finish)
