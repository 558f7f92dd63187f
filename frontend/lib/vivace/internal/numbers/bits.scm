;; The general cases of the bitwise operations.

(define-syntax define-bitwise
  (syntax-rules ()
    ((_ (name a b) on-fixnums c-name clause ...)
     (define (name a b)
       (cond ((both %fixnum? a b) (on-fixnums a b))
             clause ...
             (else (staged-integer c-name (object object) a b)))))))

(define-bitwise (generic-and a b) %fxand "vv_stage_and"
  ((and (%fixnum? b) (%fx<= 0 b)) (%fxand (%c-call "vv_integer_low_bits" (object) int a) b)))

(define-bitwise (generic-or a b) %fxor "vv_stage_or")
(define-bitwise (generic-xor a b) %fxxor "vv_stage_xor")

(define (generic-shift n count)
  (shift-left 'arithmetic-shift n (cond ((%fixnum? count) count)
                                        ((%bignum-negative? count) (least-fixnum))
                                        (else (greatest-fixnum)))))
