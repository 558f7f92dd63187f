;; The operations on whole integers.

(define-inline (bitwise-not n)
  (if (exact-integer? n) (%bitwise-xor n -1) (checked-integer 'bitwise-not n)))

(define-inline (binary-eqv a b)
  (bitwise-not (%bitwise-xor a b)))

(define-syntax define-associative
  (syntax-rules ()
    ((_ name binary identity)
     (define-folding name binary
       ((n) (checked-integer 'name n))
       (() identity)))))

(define-associative bitwise-and %bitwise-and -1)
(define-associative bitwise-ior %bitwise-ior 0)
(define-associative bitwise-xor %bitwise-xor 0)
(define-associative bitwise-eqv binary-eqv -1)

(define-inline (bitwise-nand a b) (bitwise-not (bitwise-and a b)))
(define-inline (bitwise-nor a b) (bitwise-not (bitwise-ior a b)))
(define-inline (bitwise-andc1 a b) (bitwise-and (bitwise-not a) b))
(define-inline (bitwise-andc2 a b) (bitwise-and a (bitwise-not b)))
(define-inline (bitwise-orc1 a b) (bitwise-ior (bitwise-not a) b))
(define-inline (bitwise-orc2 a b) (bitwise-ior a (bitwise-not b)))

(define (bitwise-if mask ones zeros)
  (bitwise-xor zeros (bitwise-and (bitwise-xor ones zeros) mask)))

;;; Shifts

(define-inline (arithmetic-shift n count)
  (%arithmetic-shift n count))

;;; Counts

(define-syntax define-count
  (syntax-rules ()
    ((_ name c-name)
     (define-inline (name n)
       (%c-call c-name (object) int (checked-integer 'name n))))))

(define-count bit-count "vv_integer_bit_count")
(define-count integer-length "vv_integer_length")
(define-count first-set-bit "vv_integer_first_set_bit")

;;; Single bits

(define-inline (bit-set? index n)
  (if (and (both %fixnum? index n) (%fx-index? index (%fixnum-bits)))
      (%fx= (%fxand (%fxshift-right n index) 1) 1)
      (general-bit-set? index n)))

(define (general-bit-set? index n)
  (check-count 'bit-set? index)
  (%c-call "vv_integer_has_bit" (object int) bool (checked-integer 'bit-set? n) index))

(define (copy-bit index n set?)
  (check-count 'copy-bit index)
  (check-argument 'copy-bit boolean? "a boolean" set?)
  (if (eq? (bit-set? index n) set?)
      n
      (bitwise-xor n (arithmetic-shift 1 index))))

(define (bit-swap i j n)
  (copy-bit j (copy-bit i n (bit-set? j n)) (bit-set? i n)))

(define (any-bit-set? mask n)
  (not (eq? (bitwise-and n mask) 0)))

(define (every-bit-set? mask n)
  (= (bitwise-and n mask) mask))
