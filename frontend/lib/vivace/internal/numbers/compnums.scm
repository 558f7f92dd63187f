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

(define-shared (make-complex x y)
  (cond ((eq? y 0) x)
        ((either %flonum? x y) (%make-compnum (real->flonum x) (real->flonum y)))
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

(define-shared (complex-add z w)
  (if (real? z)
      (complex-add w z)
      (let-parts ((a b z))
        (if (real? w)
            (make-complex (generic-add a w) b)
            (let-parts ((c d w))
              (make-complex (generic-add a c) (generic-add b d)))))))

(define-shared (complex-subtract z w)
  (let ((negated (generic-multiply -1 w)))
    (if (eq? z 0) negated (complex-add z negated))))

(define-shared (complex-multiply z w)
  (if (real? z)
      (complex-multiply w z)
      (let-parts ((a b z))
        (if (real? w)
            (make-complex (generic-multiply a w) (generic-multiply b w))
            (let-parts ((c d w))
              (make-complex (generic-subtract (generic-multiply a c) (generic-multiply b d))
                            (generic-add (generic-multiply a d) (generic-multiply b c))))))))

(define-shared (complex-divide z w)
  (cond ((real? w)
         (let-parts ((a b z))
           (make-complex (generic-divide a w) (generic-divide b w))))
        ((either %flonum? (real-part z) (real-part w))
         (inexact-compnum-divide (->inexact-compnum z) (->inexact-compnum w)))
        (else (let-parts ((c d w))
                (generic-divide (complex-multiply z (make-complex c (generic-subtract 0 d)))
                                (norm w))))))

(define-shared (->inexact-compnum z)
  (%make-compnum (real->flonum (real-part z)) (real->flonum (imag-part z))))

;; The square of the magnitude of an exact compnum.
(define (norm z)
  (let-parts ((x y z))
    (rational-add (rational-multiply x x) (rational-multiply y y))))

;;; Polar form

(define (make-polar radius theta)
  (let ((radius (checked-real 'make-polar radius)) (theta (checked-real 'make-polar theta)))
    (if (or (eq? radius 0) (eq? theta 0))
        radius
        (let ((radius (real->flonum radius)) (theta (real->flonum theta)))
          (%make-compnum (%fl* radius (libm "cos" theta)) (%fl* radius (libm "sin" theta)))))))

(define-inline (magnitude z)
  (if (%compnum? z)
      (compnum-magnitude z)
      (real-abs (checked-number 'magnitude z))))

(define-inline (real-abs x)
  (cond ((%flonum? x) (%flabs x))
        ((%< x 0) (%- 0 x))
        (else x)))

(define-inline (compnum-magnitude z)
  (let-parts ((x y z))
    (if (%flonum? x) (libm "hypot" x y) (begin (%cold) (exact-magnitude z)))))

(define (exact-magnitude z)
  (rational-sqrt (norm z)))

(define (angle z)
  (if (and (exact? (checked-number 'angle z)) (real? z) (%<= 0 z))
      0
      (libm "atan2" (inexact (imag-part z)) (inexact (real-part z)))))
