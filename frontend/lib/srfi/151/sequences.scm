;; Integers as sequences of booleans, least significant bit first.

(define bits->list
  (case-lambda
    ((n) (bits->list n (integer-length n)))
    ((n count)
     (check-count 'bits->list count)
     (do ((i (%fx- count 1) (%fx- i 1))
          (result '() (cons (bit-set? i n) result)))
         ((%fx< i 0) result)))))

(define bits->vector
  (case-lambda
    ((n) (list->vector (bits->list n)))
    ((n count) (list->vector (bits->list n count)))))

(define (vector->bits booleans)
  (tabulate-bits (vector-size 'vector->bits booleans) (lambda (i) (vector-ref booleans i))))

(define (list->bits booleans)
  (vector->bits (list->vector booleans)))

(define (bits . booleans)
  (list->bits booleans))

(define (bitwise-fold combine seed n)
  (let ((count (integer-length n)))
    (let loop ((i 0) (result seed))
      (if (%fx= i count)
          result
          (loop (%fx+ i 1) (combine (bit-set? i n) result))))))

(define (bitwise-for-each visit n)
  (let ((count (integer-length n)))
    (do ((i 0 (%fx+ i 1)))
        ((%fx= i count))
      (visit (bit-set? i n)))))

(define (bitwise-unfold stop? mapper successor seed)
  (let loop ((state seed) (reversed '()))
    (if (stop? state)
        (list->bits (reverse reversed))
        (let ((bit (mapper state)))
          (loop (successor state) (cons bit reversed))))))

(define (make-bitwise-generator n)
  (let ((n (checked-integer 'make-bitwise-generator n)) (index -1))
    (lambda ()
      (set! index (%fx+ index 1))
      (bit-set? index n))))
