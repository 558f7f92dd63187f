;; string->number. runtime-c/c/numbers/scan.c checks the syntax, and this builds the number from
;; the parts that it found.

(define string->number
  (case-lambda
    ((text) (text->number text 10))
    ((text radix) (text->number text (checked-radix 'string->number radix)))))

(define (text->number text radix)
  (cond ((not (string? text)) (wrong-argument 'string->number "a string" text))
        ((and (%fx<= radix 10) (not (may-be-decimal? text))) #f)
        (else (let ((text (if (%string-narrow? text) text (begin (%cold) (string-copy text)))))
                (and (%string-narrow? text) (parse-number text 0 (string-length text) radix))))))

;; Turns away most words at once: digits, signs, the point and # all come before the letters.
(define (may-be-decimal? text)
  (and (%fx< 0 (string-length text))
       (%fx<= (char->integer (string-ref text 0)) (char->integer #\9))))

;; The forms of scan.c, but for the inexact ratio and the plain polar one, which need no test.
(define no-number 0)
(define fixnum-form 1)
(define flonum-form 2)
(define ratio-form 3)
(define rectangular-form 5)
(define exact-polar-form 7)

;; The number in a range of a narrow string or a bytevector, or #f. As it counts as input, the
;; optimizer predicts its kind from its uses, and not from what the parser can make.
(define-inline (parse-number text start end radix)
  (let ((number (%fresh-datum (scan-number text start end radix))))
    (and (number? number) number)))

(define (scan-number text start end radix)
  (let ((form (%c-call "vv_scan_number" (bytes int int int) int text start end radix)))
    (cond ((%fx= form fixnum-form) (%c-call "vv_scanned_fixnum" (int) int 0))
          ((%fx= form no-number) #f)
          (else (scanned-number text form)))))

(define-shared (scanned-number text form)
  (let ((x (scanned-real text 0)))
    (if (%fx< form rectangular-form)
        x
        (let ((y (scanned-real text 1)))
          (cond ((%fx= form rectangular-form) (make-complex x y))
                (else (%cold)
                      (let ((z (make-polar x y)))
                        (if (%fx= form exact-polar-form) (and (finite? z) (exact z)) z))))))))

(define-shared (scanned-real text part)
  (let ((form (%c-call "vv_scanned_form" (int) int part)))
    (cond ((%fx= form flonum-form) (%c-call "vv_scanned_flonum" (int) double part))
          ((%fx= form fixnum-form) (%c-call "vv_scanned_fixnum" (int) int part))
          (else (let ((n (scanned-term text part 0))
                      (d (scanned-term text part 1))
                      (negative? (%c-call "vv_scanned_minus" (int) bool part)))
                  (if (%fx= form ratio-form)
                      (integer-divide (if negative? (integer-negate n) n) d)
                      (let ((size (%c-call "vv_ratio_to_double" (object object) double n d)))
                        (if negative? (%flnegate size) size))))))))

(define-shared (scanned-term text part index)
  (let ((small (%c-call "vv_scanned_term" (int int) int part index)))
    (if (%fx< small 0)
        (staged-integer "vv_stage_term" (bytes int int) text part index)
        small)))
