(define-record-type circle (make-circle radius) circle? (radius circle-radius))
(define-record-type box (make-box width height) box? (width box-width) (height box-height))
(define-record-type wedge (make-wedge base height) wedge? (base wedge-base) (height wedge-height))

(define (circle-area c) (* 3 (circle-radius c) (circle-radius c)))
(define (box-area b) (* (box-width b) (box-height b)))
(define (wedge-area w) (quotient (* (wedge-base w) (wedge-height w)) 2))

(define (make-shapes count make)
  (let ((shapes (make-vector count (make 0))))
    (do ((i 0 (+ i 1)))
        ((= i count) shapes)
      (vector-set! shapes i (make (remainder (* i i) 101))))))

(define (make-any-shape size)
  (case (remainder size 3)
    ((0) (make-circle size))
    ((1) (make-box size 7))
    (else (make-wedge size 9))))

(define-syntax print-total
  (syntax-rules ()
    ((_ (shape make) area)
     (let* ((repeats (read)) (shapes (make-shapes (read) make)))
       (define (total)
         (do ((i 0 (+ i 1)) (sum 0 (+ sum (let ((shape (vector-ref shapes i))) area))))
             ((= i (vector-length shapes)) sum)))
       (do ((n 0 (+ n 1)) (result 0 (max result (total))))
           ((= n repeats) (display result) (newline)))))))
