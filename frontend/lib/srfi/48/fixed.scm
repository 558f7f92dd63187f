;; The directive ~W,DF.

(define (fixed-text directive x)
  (let* ((end (- (string-length directive) 1))
         (comma (skip-while char-numeric? directive 1))
         (width (or (string->number (substring directive 1 comma)) 0))
         (places (and (< comma end)
                      (or (string->number (substring directive (+ comma 1) end))
                          (raise-error 'format "malformed directive" directive)))))
    (pad-left (cond ((string? x) x)
                    ((not (number? x)) (wrong-argument 'format "a number or a string" x))
                    ((not places) (number->string x))
                    ((real? x) (rounded-text (inexact x) places))
                    (else (rounded-complex-text (inexact x) places)))
              width #\space)))

(define (pad-left text width char)
  (string-append (make-string (max 0 (- width (string-length text))) char) text))

;; Rounds the exact value of the flonum, with ties to even.
(define (rounded-text x places)
  (if (finite? x)
      (let* ((scaled (round (* (exact (abs x)) (expt 10 places))))
             (digits (pad-left (number->string scaled) (+ places 1) #\0))
             (point (- (string-length digits) places)))
        (string-append (if (negative? x) "-" "")
                       (substring digits 0 point)
                       "."
                       (substring digits point (string-length digits))))
      (number->string x)))

(define (rounded-complex-text z places)
  (let ((imaginary (rounded-text (imag-part z) places)))
    (string-append (rounded-text (real-part z) places)
                   (if (char-numeric? (string-ref imaginary 0)) "+" "")
                   imaginary
                   "i")))
