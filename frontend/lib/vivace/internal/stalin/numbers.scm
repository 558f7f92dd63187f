;; Stalin's arithmetic, which makes no fractions and no complex numbers.

(define-syntax real-operand
  (syntax-rules ()
    ((_ who x) (inexact (checked-real 'who x)))))

(define-inline (divide x y)
  (if (both exact-integer? x y) (divide-integers x y) (%/ x y)))

(define (divide-integers x y)
  (if (and (not (eq? y 0)) (eq? (remainder x y) 0))
      (quotient x y)
      (%fl/ (inexact x) (inexact y))))

(define-folding / divide
  ((x) (divide 1 x)))

(define-inline (sqrt x) (%flsqrt (real-operand sqrt x)))
(define-inline (log x) (libm "log" (real-operand log x)))
(define-inline (asin x) (libm "asin" (real-operand asin x)))
(define-inline (acos x) (libm "acos" (real-operand acos x)))

(define-inline (expt base power)
  (cond ((not (exact-integer? power))
         (libm "pow" (real-operand expt base) (real-operand expt power)))
        ((not (exact-integer? base)) (standard-expt (real-operand expt base) power))
        ((or (%<= 0 power) (eq? base 1) (eq? base -1)) (integer-power base (abs power)))
        (else (standard-expt (inexact base) power))))

(define (inexact->exact x)
  (exact (truncate x)))

(define-open-coded inexact->exact
  (syntax-rules (floor)
    ((_ (floor x)) (exact (floor x)))
    ((_ x) (exact (truncate x)))))

(define-inline (<< n count) (arithmetic-shift n count))
(define-inline (>> n count) (arithmetic-shift n (%- 0 count)))

;; It also tells whether what C returned is null. A null string or port arrives as #f.
(define-inline (zero? x)
  (if (number? x) (standard-zero? x) (null-reference? x)))

(define (null-reference? x)
  (cond ((not x) #t)
        ((pointer? x) (null-pointer? x))
        ((or (string? x) (port? x)) #f)
        (else (wrong-argument 'zero? "a number, pointer, string or port" x))))

(define string->number
  (case-lambda
    ((text) (string->number text 10))
    ((text radix)
     (strict-let ((number (standard-string->number text radix)))
       (cond ((%ratnum? number) (inexact number))
             ((%compnum? number) #f)
             (else number))))))

(define number->string
  (case-lambda
    ((number) (shorten-zeros (standard-number->string number)))
    ((number radix) (standard-number->string number radix))))

;; R4RS asks for the fewest digits, so "120000000.0" becomes "1.2e+8".
(define (shorten-zeros text)
  (strict-let* ((ending "0000000.0")
                (size (string-length text))
                (start (- size (string-length ending))))
    (if (and (positive? start) (string=? (substring text start size) ending))
        (strict-let ((point (if (char=? (string-ref text 0) #\-) 2 1)))
          (do ((end start (- end 1)))
              ((not (char=? (string-ref text (- end 1)) #\0))
               (string-append (substring text 0 point) "."
                              (substring text point (max end (+ point 1)))
                              "e+" (standard-number->string (- size point 2))))))
        text)))
