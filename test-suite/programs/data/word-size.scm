;; Results around the limits of a 32-bit word are the same on every target.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme read) (srfi 4) (srfi 151) (expect))

(define (opaque datum) (read (open-input-string datum)))
(define greatest (opaque "536870911"))

(define (too-long? make)
  (guard (condition (#t (error-object? condition)))
    (make 16777216)
    #f))

(define is-narrow (cond-expand (ilp32 #t) (else #f)))

(expect
 ((list (+ greatest 1) (+ 536870911 1) (- -1 greatest 1)) (536870912 536870912 -536870913))
 ((list (* greatest 8) (quotient (- -1 greatest) -1)) (4294967288 536870912))
 ((list (exact 4294967296.0) (inexact (* greatest 4))) (4294967296 2147483644.0))
 ((modulo (+ (* greatest greatest) 7) 1000003) 438761)
 ((list (arithmetic-shift greatest 3) (bitwise-and 4294967295 -2)) (4294967288 4294967294))
 ((u32vector-ref (u32vector 4294967295) 0) 4294967295)
 ((s32vector-ref (s32vector -2147483648) 0) -2147483648)
 ((f64vector->list (f64vector 1.5 -1e300)) (1.5 -1e300))
 ((eqv? (opaque "1073741824") 1073741824) #t)
 ((bytevector-length (make-bytevector 16777215 0)) 16777215)
 ((eq? is-narrow (too-long? make-bytevector)) #t)
 ((eq? is-narrow (too-long? make-string)) #t))

(report)
