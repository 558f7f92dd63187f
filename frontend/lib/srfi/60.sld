;; SRFI 60: the older names for the operations of SRFI 151. Its lists of booleans start with the
;; most significant bit.
(define-library (srfi 60)
  (import (vivace internal syntax)
          (only (vivace internal lists) reverse)
          (srfi 151))
  (export bitwise-and (rename bitwise-and logand)
          bitwise-ior (rename bitwise-ior logior)
          bitwise-xor (rename bitwise-xor logxor)
          bitwise-not (rename bitwise-not lognot)
          bitwise-if (rename bitwise-if bitwise-merge)
          (rename any-bit-set? any-bits-set?) (rename any-bit-set? logtest)
          bit-count (rename bit-count logcount)
          integer-length
          first-set-bit (rename first-set-bit log2-binary-factors)
          bit-set? (rename bit-set? logbit?)
          copy-bit
          bit-field (rename bit-field-replace copy-bit-field)
          arithmetic-shift (rename arithmetic-shift ash)
          (rename bit-field-rotate rotate-bit-field)
          (rename bit-field-reverse reverse-bit-field)
          integer->list list->integer booleans->integer)
  (begin
    (define integer->list
      (case-lambda
        ((n) (reverse (bits->list n)))
        ((n count) (reverse (bits->list n count)))))

    (define (list->integer booleans)
      (list->bits (reverse booleans)))

    (define (booleans->integer . booleans)
      (list->integer booleans))))
