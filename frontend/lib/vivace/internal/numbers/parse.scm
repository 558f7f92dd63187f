;; string->number, for the syntax of R7RS 7.1.1. Beyond it, any radix from 2 to 36 may have a point,
;; and the exponent markers of R5RS are accepted.
;;
;; Each parse- procedure takes a range of the text, and gives #f unless all of it is the number.
;; `exactness` is #\e, #\i, or #f where the text has no such prefix.

(define string->number
  (case-lambda
    ((text) (as-input (text->number text 10)))
    ((text radix) (as-input (text->number text (checked-radix 'string->number radix))))))

;; The optimizer then predicts the number's kind from its uses, and not from what the parser makes.
(define-inline (as-input parsed)
  (let ((number (%fresh-datum parsed)))
    (and (number? number) number)))

(define (text->number text radix)
  (unless (string? text)
    (wrong-argument 'string->number "a string" text))
  (cond ((not (%fx= radix 10)) (parse-prefixed text 0 #f radix #f))
        ((parse-short-decimal text))
        (else (and (may-be-decimal? text) (parse-prefixed text 0 #f radix #f)))))

;;; Characters

(define-inline (sign? char)
  (or (eq? char #\+) (eq? char #\-)))

;; The character in lower case if it is an ASCII letter, or #f past the end.
(define-shared (folded-char text i end)
  (and (%fx< i end)
       (let ((code (char->integer (string-ref text i))))
         (%integer->char (if (%fx-index? (%fx- code (char->integer #\A)) 26)
                             (%fx+ code (%fx- (char->integer #\a) (char->integer #\A)))
                             code)))))

(define-shared (digit-at text i end radix)
  (let* ((char (folded-char text i end))
         (code (if char (char->integer char) 0))
         (value (cond ((%fx<= (char->integer #\a) code) (%fx+ (%fx- code (char->integer #\a)) 10))
                      ((%fx<= code (char->integer #\9)) (%fx- code (char->integer #\0)))
                      (else -1))))
    (and (%fx-index? value radix) value)))

(define-shared (skip-digits text start end radix)
  (if (digit-at text start end radix) (skip-digits text (%fx+ start 1) end radix) start))

(define-shared (skip-sign text start end)
  (if (sign? (folded-char text start end)) (%fx+ start 1) start))

(define (minus-at? text i end)
  (eq? (folded-char text i end) #\-))

(define (exponent-marker? char radix)
  (and (%fx= radix 10)
       (case char ((#\e #\s #\f #\d #\l) #t) (else #f))))

(define-shared (spells? text start end word)
  (and (%fx= (%fx- end start) (string-length word))
       (let loop ((i start))
         (or (%fx= i end)
             (and (eq? (folded-char text i end) (string-ref word (%fx- i start)))
                  (loop (%fx+ i 1)))))))

;;; The common case

;; Turns away most words at once: digits, signs, the point and # all come before the letters.
(define (may-be-decimal? text)
  (and (%fx< 0 (string-length text))
       (%fx<= (char->integer (string-ref text 0)) (char->integer #\9))))

;; So many decimal digits always fit both a fixnum and the significand of a flonum.
(define-inline (max-short-digits)
  (if (%fx= (%fixnum-bits) 30) 8 15))

;; A few digits, perhaps with a minus sign and a point. Both the digits and the power of ten are
;; exact as flonums, so their quotient is correctly rounded.
(define (parse-short-decimal text)
  (let* ((end (string-length text))
         (negative? (and (%fx< 0 end) (eq? (string-ref text 0) #\-))))
    ;; `scale` is zero until the point.
    (let loop ((i (if negative? 1 0)) (count 0) (n 0) (scale 0))
      (cond ((%fx< i end)
             (let* ((char (string-ref text i))
                    (digit (%fx- (char->integer char) (char->integer #\0))))
               (cond ((%fx-index? digit 10)
                      (and (%fx< count (max-short-digits))
                           (loop (%fx+ i 1) (%fx+ count 1)
                                 (%fx+ (%fx* n 10) digit) (%fx* scale 10))))
                     (else (and (eq? char #\.) (%fx= scale 0) (loop (%fx+ i 1) count n 1))))))
            ((%fx= count 0) #f)
            ((%fx= scale 0) (if negative? (%fx- 0 n) n))
            (else (let ((x (%fl/ (%fixnum->flonum n) (%fixnum->flonum scale))))
                    (if negative? (%flnegate x) x)))))))

;;; The whole syntax

(define-shared (parse-prefixed text start has-radix? radix exactness)
  (let ((end (string-length text)) (next (%fx+ start 2)))
    (if (eq? (folded-char text start end) #\#)
        (let ((letter (folded-char text (%fx+ start 1) end)))
          (if (or (eq? letter #\e) (eq? letter #\i))
              (and (not exactness) (parse-prefixed text next has-radix? radix letter))
              (let ((radix (case letter ((#\b) 2) ((#\o) 8) ((#\d) 10) ((#\x) 16) (else #f))))
                (and radix (not has-radix?) (parse-prefixed text next #t radix exactness)))))
        (and (%fx< start end)
             (or (parse-real text start end radix exactness)
                 (parse-rectangular text start end radix exactness)
                 (parse-polar text start end radix exactness))))))

;; The imaginary part starts at the last sign that is not that of an exponent.
(define (parse-rectangular text start end radix exactness)
  (let ((last (%fx- end 1)))
    (and (eq? (folded-char text last end) #\i)
         (let loop ((i last))
           (cond ((%fx< i start) #f)
                 ((not (sign? (string-ref text i))) (loop (%fx- i 1)))
                 ((%fx= i start) (join-parts 0 (parse-coefficient text i last radix exactness)))
                 ((exponent-marker? (folded-char text (%fx- i 1) end) radix) (loop (%fx- i 1)))
                 (else (join-parts (parse-real text start i radix exactness)
                                   (parse-coefficient text i last radix exactness))))))))

(define (join-parts x y)
  (and x y (make-complex x y)))

(define-shared (parse-coefficient text start end radix exactness)
  (if (%fx= (%fx+ start 1) end)
      (apply-sign (minus-at? text start end) (if (eq? exactness #\i) 1.0 1))
      (parse-real text start end radix exactness)))

(define (parse-polar text start end radix exactness)
  (let loop ((i start))
    (cond ((%fx= i end) #f)
          ((not (eq? (string-ref text i) #\@)) (loop (%fx+ i 1)))
          (else (let* ((radius (parse-real text start i radix exactness))
                       (theta (parse-real text (%fx+ i 1) end radix exactness))
                       (z (and radius theta (make-polar radius theta))))
                  (if (and z (eq? exactness #\e))
                      (and (finite? z) (exact z))
                      z))))))

(define (parse-real text start end radix exactness)
  (let* ((digits-start (skip-sign text start end))
         (size (or (parse-unsigned text digits-start end radix exactness)
                   (and (%fx< start digits-start)
                        (not (eq? exactness #\e))
                        (cond ((spells? text digits-start end "inf.0") +inf.0)
                              ((spells? text digits-start end "nan.0") +nan.0)
                              (else #f))))))
    (and size (apply-sign (minus-at? text start end) size))))

(define-shared (apply-sign negative? x)
  (if negative? (- x) x))

(define (parse-unsigned text start end radix exactness)
  (let ((stop (skip-digits text start end radix)))
    (if (and (%fx< start stop) (or (%fx= stop end) (eq? (string-ref text stop) #\/)))
        (parse-ratio text start stop end radix exactness)
        (parse-decimal text start stop end radix exactness))))

;; `slash` is `end` for an integer.
(define (parse-ratio text start slash end radix exactness)
  (let ((n (digits->integer text start slash radix))
        (d (if (%fx= slash end) 1 (parse-digits text (%fx+ slash 1) end radix))))
    (cond ((not d) #f)
          ((eq? d 0) (and (eq? exactness #\i) (if (eq? n 0) +nan.0 +inf.0)))
          ((eq? exactness #\i) (real->flonum (integer-divide n d)))
          (else (integer-divide n d)))))

(define-shared (parse-digits text start end radix)
  (and (%fx< start end)
       (%fx= (skip-digits text start end radix) end)
       (digits->integer text start end radix)))

;; Digits run from `start` to `point`, where the point is if there is one.
(define (parse-decimal text start point end radix exactness)
  (let* ((fraction (if (eq? (folded-char text point end) #\.) (%fx+ point 1) point))
         (marker (skip-digits text fraction end radix))
         (exponent (and (or (%fx< start point) (%fx< fraction marker))
                        (parse-exponent text marker end radix))))
    (cond ((not exponent) #f)
          ((and (%fx= radix 10) (not (eq? exactness #\e))) (decimal->flonum text start marker end))
          (else (let* ((unit (integer-power radix (%fx- marker fraction)))
                       (whole (digits->integer text start point radix))
                       (digits (integer-add (integer-multiply whole unit)
                                            (digits->integer text fraction marker radix)))
                       (x (scale-by-ten digits unit exponent)))
                  (if (eq? exactness #\e) x (real->flonum x)))))))

(define (parse-exponent text start end radix)
  (cond ((%fx= start end) 0)
        ((exponent-marker? (folded-char text start end) radix)
         (let* ((sign (%fx+ start 1))
                (size (parse-digits text (skip-sign text sign end) end 10)))
           (and size (if (minus-at? text sign end) (integer-negate size) size))))
        (else #f)))

;; A larger exponent would let a few characters of input ask for gigabytes.
(define max-exact-exponent 1000000)

;; n / d * 10^exponent, or #f if the exponent is too large.
(define (scale-by-ten n d exponent)
  (let ((size (integer-abs exponent)))
    (cond ((eq? n 0) 0)
          ((or (%bignum? size) (%fx< max-exact-exponent size)) #f)
          ((eq? size exponent) (integer-divide (integer-multiply n (integer-power 10 size)) d))
          (else (integer-divide n (integer-multiply d (integer-power 10 size)))))))

;;; Conversion of text that is known to be valid

(define-shared (digits->integer text start end radix)
  (let loop ((i start) (n 0))
    (cond ((%fx= i end) n)
          ((%fx< n (%fxquotient (greatest-fixnum) 36))
           (loop (%fx+ i 1) (%fx+ (%fx* n radix) (digit-at text i end radix))))
          (else (staged-integer "vv_stage_digits" (bytes int) (c-string text start end) radix)))))

;; The C library rounds correctly, and copes with any exponent.
(define (decimal->flonum text start marker end)
  (let ((ascii (c-string text start end)))
    (when (%fx< marker end)
      (bytevector-u8-set! ascii (%fx- marker start) (char->integer #\e)))
    (%c-call "atof" (bytes) double ascii)))

(define-shared (c-string text start end)
  (let* ((length (%fx- end start)) (ascii (%make-bytevector (%fx+ length 1))))
    (bytevector-u8-set! ascii length 0)
    (do ((i 0 (%fx+ i 1)))
        ((%fx= i length) ascii)
      (bytevector-u8-set! ascii i (char->integer (string-ref text (%fx+ start i)))))))
