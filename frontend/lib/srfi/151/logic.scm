;; The operations on whole integers. Fixnums are handled in line.

(define-inline (bitwise-not n)
  (if (%fixnum? n) (%fxxor n -1) (%- -1 (checked-integer 'bitwise-not n))))

(define-syntax define-on-bignums
  (syntax-rules ()
    ((_ name who c-name)
     (define (name a b)
       (staged-integer c-name (object object) (checked-integer who a) (checked-integer who b))))))

(define-on-bignums bignum-and 'bitwise-and "vv_stage_and")
(define-on-bignums bignum-ior 'bitwise-ior "vv_stage_or")
(define-on-bignums bignum-xor 'bitwise-xor "vv_stage_xor")

;; A mask gives a fixnum whatever it is applied to, which keeps hashing loops free of bignums.
(define-inline (binary-and a b)
  (cond ((both %fixnum? a b) (%fxand a b))
        ((and (%fixnum? b) (%fx<= 0 b)) (%cold) (%fxand (low-bits a) b))
        (else (%cold) (bignum-and a b))))

(define (low-bits n)
  (%c-call "vv_integer_low_bits" (object) int (checked-integer 'bitwise-and n)))

(define-inline (binary-ior a b)
  (if (both %fixnum? a b) (%fxor a b) (begin (%cold) (bignum-ior a b))))

(define-inline (binary-xor a b)
  (if (both %fixnum? a b) (%fxxor a b) (begin (%cold) (bignum-xor a b))))

(define-inline (binary-eqv a b)
  (bitwise-not (binary-xor a b)))

(define-syntax define-associative
  (syntax-rules ()
    ((_ name binary identity)
     (define-folding name binary
       ((n) (checked-integer 'name n))
       (() identity)))))

(define-associative bitwise-and binary-and -1)
(define-associative bitwise-ior binary-ior 0)
(define-associative bitwise-xor binary-xor 0)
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
  (cond ((not (both %fixnum? n count)) (%cold) (general-shift n count))
        ((%fx<= count 0)
         (%fxshift-right n (if (%fx< (%fx- 0 (%fixnum-bits)) count)
                               (%fx- 0 count)
                               (%fx- (%fixnum-bits) 1))))
        ((fits-shifted? n count) (%fxshift-left n count))
        (else (%cold) (general-shift n count))))

(define (general-shift n count)
  (let ((n (checked-integer 'arithmetic-shift n)) (count (checked-integer 'arithmetic-shift count)))
    (shift-left 'arithmetic-shift n (cond ((%fixnum? count) count)
                                          ((negative? count) (least-fixnum))
                                          (else (greatest-fixnum))))))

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
