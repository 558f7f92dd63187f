;; Complex numbers.

(define-inline (real-part z)
  (if (%compnum? z) (%compnum-real z) (checked-number 'real-part z)))

(define-inline (imag-part z)
  (cond ((%compnum? z) (%compnum-imaginary z))
        (else (checked-number 'imag-part z) 0)))

(define-inline (make-rectangular x y)
  (if (both %flonum? x y)
      (%make-compnum x y)
      (make-complex (checked-real 'make-rectangular x) (checked-real 'make-rectangular y))))

(define (make-complex x y)
  (cond ((eq? y 0) x)
        ((either %flonum? x y) (%make-compnum (inexact x) (inexact y)))
        (else (%make-compnum x y))))

(define-inline (inexact-compnum? z)
  (and (%compnum? z) (%flonum? (%compnum-real z))))

;; Binds the parts of compnums.
(define-syntax let-parts
  (syntax-rules ()
    ((_ () body) body)
    ((_ ((x y z) more ...) body)
     (let ((x (%compnum-real z)) (y (%compnum-imaginary z)))
       (let-parts (more ...) body)))))

;;; Arithmetic on two inexact compnums, the case worth making quick

(define-inline (inexact-compnum-add z w)
  (let-parts ((a b z) (c d w))
    (%make-compnum (%fl+ a c) (%fl+ b d))))

(define-inline (inexact-compnum-subtract z w)
  (let-parts ((a b z) (c d w))
    (%make-compnum (%fl- a c) (%fl- b d))))

(define-inline (inexact-compnum-multiply z w)
  (let-parts ((a b z) (c d w))
    (%make-compnum (%fl- (%fl* a c) (%fl* b d)) (%fl+ (%fl* a d) (%fl* b c)))))

;; Smith's method, which scales by the divisor's larger part so that no square can overflow.
(define (inexact-compnum-divide z w)
  (let-parts ((a b z) (c d w))
    (if (%fl<= (%flabs d) (%flabs c))
        (let* ((ratio (%fl/ d c)) (scale (%fl+ c (%fl* d ratio))))
          (%make-compnum (%fl/ (%fl+ a (%fl* b ratio)) scale)
                         (%fl/ (%fl- b (%fl* a ratio)) scale)))
        (let* ((ratio (%fl/ c d)) (scale (%fl+ (%fl* c ratio) d)))
          (%make-compnum (%fl/ (%fl+ (%fl* a ratio) b) scale)
                         (%fl/ (%fl- (%fl* b ratio) a) scale))))))

;;; Arithmetic on a compnum and any number
;;
;; A real is never given a zero imaginary part, which would lose the sign of a zero in the other
;; operand or turn an infinity there into NaN.

(define (complex-add z w)
  (make-complex (%+ (real-part z) (real-part w))
                (cond ((real? z) (%compnum-imaginary w))
                      ((real? w) (%compnum-imaginary z))
                      (else (%+ (%compnum-imaginary z) (%compnum-imaginary w))))))

(define (complex-subtract z w)
  (let ((negated (complex-multiply -1 w)))
    (if (eq? z 0) negated (complex-add z negated))))

(define (complex-multiply z w)
  (let ((a (real-part z)) (b (imag-part z)) (c (real-part w)) (d (imag-part w)))
    (cond ((real? w) (make-complex (%* a c) (if (real? z) 0 (%* b c))))
          ((real? z) (complex-multiply w z))
          (else (make-complex (%- (%* a c) (%* b d)) (%+ (%* a d) (%* b c)))))))

(define (complex-divide z w)
  (cond ((real? w) (make-complex (%/ (real-part z) w) (%/ (imag-part z) w)))
        ((or (%flonum? (real-part z)) (%flonum? (real-part w)))
         (inexact-compnum-divide (->inexact-compnum z) (->inexact-compnum w)))
        (else (let ((conjugate (%make-compnum (real-part w) (%- 0 (imag-part w)))))
                (%/ (complex-multiply z conjugate) (norm w))))))

(define (->inexact-compnum z)
  (%make-compnum (inexact (real-part z)) (inexact (imag-part z))))

;; The square of the magnitude.
(define (norm z)
  (let-parts ((x y z))
    (%+ (%* x x) (%* y y))))

;;; Polar form

(define (make-polar radius theta)
  (let ((radius (checked-real 'make-polar radius)) (theta (checked-real 'make-polar theta)))
    (if (or (eq? radius 0) (eq? theta 0))
        radius
        (%make-compnum (%fl* (inexact radius) (libm "cos" (inexact theta)))
                       (%fl* (inexact radius) (libm "sin" (inexact theta)))))))

(define-inline (magnitude z)
  (if (%compnum? z)
      (compnum-magnitude z)
      (real-abs (checked-number 'magnitude z))))

(define-inline (real-abs x)
  (cond ((%flonum? x) (%flabs x))
        ((%< x 0) (%- 0 x))
        (else x)))

(define (compnum-magnitude z)
  (let-parts ((x y z))
    (if (%flonum? x) (libm "hypot" x y) (rational-sqrt (norm z)))))

(define (angle z)
  (if (and (exact? (checked-number 'angle z)) (real? z) (%<= 0 z))
      0
      (libm "atan2" (inexact (imag-part z)) (inexact (real-part z)))))
