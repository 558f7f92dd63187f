;; The type of comparators, and the ways to invoke one.

(define-record-type comparator
  (new-comparator type-test equality ordering hash)
  comparator?
  (type-test comparator-type-test-predicate)
  (equality comparator-equality-predicate)
  (ordering comparator-ordering)        ; or #f
  (hash comparator-hasher))             ; or #f

(define (anything? value) #t)

;; A type test of #t accepts everything, and an equality of #t is derived from the ordering.
(define (make-comparator type-test equality ordering hash)
  (let ((type-test (if (eq? type-test #t) anything? type-test))
        (equality (if (and ordering (eq? equality #t))
                      (lambda (a b) (not (or (ordering a b) (ordering b a))))
                      equality)))
    (check-procedure 'make-comparator type-test)
    (check-procedure 'make-comparator equality)
    (when ordering (check-procedure 'make-comparator ordering))
    (when hash (check-procedure 'make-comparator hash))
    (new-comparator type-test equality ordering hash)))

(define (comparator-ordered? comparator) (and (comparator-ordering comparator) #t))
(define (comparator-hashable? comparator) (and (comparator-hasher comparator) #t))

(define (refuse-to-order a b) (raise-error 'comparator "there is no ordering to compare" a b))
(define (refuse-to-hash value) (raise-error 'comparator "there is no hash function for" value))

(define (comparator-ordering-predicate comparator)
  (or (comparator-ordering comparator) refuse-to-order))

(define (comparator-hash-function comparator)
  (or (comparator-hasher comparator) refuse-to-hash))

(define (comparator-test-type comparator value)
  ((comparator-type-test-predicate comparator) value))

(define (comparator-check-type comparator value)
  (if (comparator-test-type comparator value)
      #t
      (wrong-argument 'comparator-check-type "a value of the comparator's type" value)))

(define (comparator-hash comparator value) ((comparator-hash-function comparator) value))

(define (same? comparator a b) ((comparator-equality-predicate comparator) a b))
(define (before? comparator a b) ((comparator-ordering-predicate comparator) a b))

(define-syntax define-chain
  (syntax-rules ()
    ((_ (name comparator a b) test)
     (define name
       (case-lambda
         ((comparator a b) (and test #t))
         ((comparator first . others)
          (let loop ((a first) (others others))
            (or (null? others)
                (let ((b (car others)))
                  (and test (loop b (cdr others))))))))))))

(define-chain (=? comparator a b) (same? comparator a b))
(define-chain (<? comparator a b) (before? comparator a b))
(define-chain (>? comparator a b) (before? comparator b a))
(define-chain (<=? comparator a b) (or (same? comparator a b) (before? comparator a b)))
(define-chain (>=? comparator a b) (or (same? comparator a b) (before? comparator b a)))

(define-syntax comparator-if<=>
  (syntax-rules ()
    ((_ left right less equal greater)
     (comparator-if<=> default-comparator left right less equal greater))
    ((_ chosen left right less equal greater)
     (let ((comparator chosen) (a left) (b right))
       (cond ((same? comparator a b) equal)
             ((before? comparator a b) less)
             (else greater))))))

(define-syntax hash-bound
  (syntax-rules ()
    ((_) hash-limit)))

;; The salt is fixed, so that every run of a program behaves the same.
(define-syntax hash-salt
  (syntax-rules ()
    ((_) 20261201)))
