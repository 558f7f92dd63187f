;; SRFI 143: arithmetic on fixnums alone. An argument or a result that is no fixnum is an error.
(define-library (srfi 143)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal numbers)
          (srfi 151))
  (include-library-declarations "143/exports.scm")
  (begin
    (define fx-width (%fixnum-bits))
    (define fx-greatest (greatest-fixnum))
    (define fx-least (least-fixnum))

    (define-inline (fixnum? x) (%fixnum? x))

    ;; Defines a procedure of fixnums, named `who` in errors if that is given.
    (define-syntax define-fx
      (syntax-rules ()
        ((_ (name parameter ...) body)
         (define-fx name (name parameter ...) body))
        ((_ who (name parameter ...) body)
         (define-inline (name parameter ...)
           (let ((parameter (checked-fixnum 'who parameter)) ...)
             body)))))

    (define (overflow who . operands)
      (apply raise-error who "the result is not a fixnum" operands))

    ;;; Comparison

    (define-syntax define-fx-chained
      (syntax-rules ()
        ((_ (name a b) test)
         (begin (define-fx name (binary a b) test)
                (define-chained name binary)))))

    (define-fx-chained (fx=? a b) (%fx= a b))
    (define-fx-chained (fx<? a b) (%fx< a b))
    (define-fx-chained (fx>? a b) (%fx< b a))
    (define-fx-chained (fx<=? a b) (%fx<= a b))
    (define-fx-chained (fx>=? a b) (%fx<= b a))

    (define-fx (fxzero? n) (%fx= n 0))
    (define-fx (fxpositive? n) (%fx< 0 n))
    (define-fx (fxnegative? n) (%fx< n 0))
    (define-fx (fxodd? n) (odd? n))
    (define-fx (fxeven? n) (even? n))

    (define-syntax define-fx-folding
      (syntax-rules ()
        ((_ (name a b) result identity ...)
         (begin (define-fx name (binary a b) result)
                (define-folding name binary
                  ((n) (checked-fixnum 'name n))
                  (() identity) ...)))))

    (define-fx-folding (fxmax a b) (if (%fx< a b) b a))
    (define-fx-folding (fxmin a b) (if (%fx< b a) b a))

    ;;; Arithmetic

    (define-fx (fx+ a b) (if (%fx+-overflows? a b) (overflow 'fx+ a b) (%fx+ a b)))
    (define-fx (fx- a b) (if (%fx--overflows? a b) (overflow 'fx- a b) (%fx- a b)))
    (define-fx (fx* a b) (if (%fx*-overflows? a b) (overflow 'fx* a b) (%fx* a b)))
    (define-fx (fxneg n) (if (%fx--overflows? 0 n) (overflow 'fxneg n) (%fx- 0 n)))
    (define-fx (fxsquare n) (if (%fx*-overflows? n n) (overflow 'fxsquare n) (%fx* n n)))
    (define-fx (fxsqrt n) (exact-integer-sqrt n))

    (define-fx (fxabs n)
      (cond ((%fx<= 0 n) n)
            ((%fx--overflows? 0 n) (overflow 'fxabs n))
            (else (%fx- 0 n))))

    (define-fx (fxquotient n d)
      (cond ((%fx= d 0) (division-by-zero 'fxquotient n))
            ((and (%fx= d -1) (%fx= n (least-fixnum))) (overflow 'fxquotient n d))
            (else (%fxquotient n d))))

    (define-fx (fxremainder n d)
      (cond ((%fx= d 0) (division-by-zero 'fxremainder n))
            ((%fx= d -1) 0)
            (else (%fxremainder n d))))

    ;; The fixnum that is congruent to `n`, and how many times 2^fx-width lies between them.
    (define (split-carry n)
      (if (%fixnum? n)
          (values n 0)
          (let ((carry (arithmetic-shift (- n fx-least) (- fx-width))))
            (values (- n (arithmetic-shift carry fx-width)) carry))))

    (define-fx (fx+/carry a b c) (split-carry (+ a b c)))
    (define-fx (fx-/carry a b c) (split-carry (- a b c)))
    (define-fx (fx*/carry a b c) (split-carry (+ (* a b) c)))

    ;;; Bits

    (define-fx (fxnot n) (%fxxor n -1))
    (define-fx-folding (fxand a b) (%fxand a b) -1)
    (define-fx-folding (fxior a b) (%fxor a b) 0)
    (define-fx-folding (fxxor a b) (%fxxor a b) 0)
    (define-fx (fxif mask ones zeros) (%fxxor zeros (%fxand (%fxxor ones zeros) mask)))

    (define-inline (shift-left-within who n count)
      (cond ((%fx< count 0) (out-of-range who count))
            ((fits-shifted? n count) (%fxshift-left n count))
            (else (overflow who n count))))

    (define-inline (shift-right-within who n count)
      (if (%fx-index? count (%fixnum-bits))
          (%fxshift-right n count)
          (out-of-range who count)))

    (define-fx (fxarithmetic-shift-left n count)
      (shift-left-within 'fxarithmetic-shift-left n count))

    (define-fx (fxarithmetic-shift-right n count)
      (shift-right-within 'fxarithmetic-shift-right n count))

    (define-fx (fxarithmetic-shift n count)
      (if (%fx< count 0)
          (shift-right-within 'fxarithmetic-shift n (fxneg count))
          (shift-left-within 'fxarithmetic-shift n count)))

    (define-fx (fxbit-count n) (bit-count n))
    (define-fx (fxlength n) (integer-length n))
    (define-fx (fxfirst-set-bit n) (first-set-bit n))
    (define-fx (fxbit-set? index n) (bit-set? index n))

    (define-inline (fixnum-result who n)
      (if (%fixnum? n) n (overflow who n)))

    (define (fxcopy-bit index n set?)
      (fixnum-result 'fxcopy-bit (copy-bit index (checked-fixnum 'fxcopy-bit n) set?)))

    (define-fx (fxbit-field n start end)
      (fixnum-result 'fxbit-field (bit-field n start end)))

    (define-fx (fxbit-field-rotate n count start end)
      (fixnum-result 'fxbit-field-rotate (bit-field-rotate n count start end)))

    (define-fx (fxbit-field-reverse n start end)
      (fixnum-result 'fxbit-field-reverse (bit-field-reverse n start end)))))
