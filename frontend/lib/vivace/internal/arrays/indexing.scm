;; Reading and writing elements.

;;; By an index in row-major order, which the caller has checked

(define-deferred (row-major-ref array index)
  (let ((store (array-store array)))
    (element-case 'aref array (loading store index))))

(define-syntax loading
  (syntax-rules ()
    ((_ store index (tag description fits? convert make-store load store!))
     (load store index))))

;; What the array would hold if the value were stored in it.
(define-deferred (as-element who array value)
  (element-case who array (converting who value)))

(define-syntax converting
  (syntax-rules ()
    ((_ who value (tag description fits? convert make-store load store!))
     (if (fits? value) (convert value) (wrong-argument who description value)))))

(define-deferred (row-major-set! who array index value)
  (let ((store (array-store array)))
    (element-case who array (storing who store index value))))

(define-syntax storing
  (syntax-rules ()
    ((_ who store index value (tag description fits? convert make-store load store!))
     (if (fits? value)
         (store! store index (convert value))
         (wrong-argument who description value)))))

;;; From an index for each dimension to one in row-major order

(define-deferred (index-1 who array i)
  (when (grid? array)
    (wrong-argument who "an array of rank 1" array))
  (check-index who i (array-size who array))
  i)

(define-deferred (index-2 who array i j)
  (unless (and (grid? array) (grid-rank-2? array))
    (wrong-argument who "an array of rank 2" array))
  (let ((second (grid-second array)))
    (check-index who i (grid-first array))
    (check-index who j second)
    (%fx+ (%fx* i second) j)))

(define-deferred (index-3 who array i j k)
  (unless (and (grid? array) (grid-rank-3? array))
    (wrong-argument who "an array of rank 3" array))
  (let ((second (grid-second array)) (third (grid-third array)))
    (check-index who i (grid-first array))
    (check-index who j second)
    (check-index who k third)
    (%fx+ (%fx* (%fx+ (%fx* i second) j) third) k)))

(define (index-any who array indices)
  (let ((dimensions (dimensions-of who array)))
    (unless (%fx= (length indices) (length dimensions))
      (raise-error who "expected an index for each of the dimensions" (list-copy dimensions)))
    (do ((dimensions dimensions (cdr dimensions))
         (indices indices (cdr indices))
         (index 0 (let ((i (car indices)))
                    (check-index who i (car dimensions))
                    (%fx+ (%fx* index (car dimensions)) i))))
        ((null? indices) index))))

;;; The procedures

(define (aref-1 array i) (row-major-ref array (index-1 'aref array i)))
(define (aref-2 array i j) (row-major-ref array (index-2 'aref array i j)))
(define (aref-3 array i j k) (row-major-ref array (index-3 'aref array i j k)))
(define (aref-any array . indices) (row-major-ref array (index-any 'aref array indices)))

(define aref
  (case-lambda
    ((array i) (aref-1 array i))
    ((array i j) (aref-2 array i j))
    ((array . indices) (row-major-ref array (index-any 'aref array indices)))))

(define-open-coded aref
  (syntax-rules ()
    ((_ array i) (%deferred 'aref aref-1 array i))
    ((_ array i j) (%deferred 'aref aref-2 array i j))
    ((_ array i j k) (%deferred 'aref aref-3 array i j k))
    ((_ array index ...) (%deferred 'aref aref-any array index ...))))

(define (aset-1! array i x) (row-major-set! 'aset! array (index-1 'aset! array i) x))
(define (aset-2! array i j x) (row-major-set! 'aset! array (index-2 'aset! array i j) x))
(define (aset-3! array i j k x) (row-major-set! 'aset! array (index-3 'aset! array i j k) x))

(define aset!
  (case-lambda
    ((array i x) (aset-1! array i x))
    ((array i j x) (aset-2! array i j x))
    ((array first . others)
     (let ((reversed (reverse (cons first others))))
       (row-major-set! 'aset! array (index-any 'aset! array (reverse (cdr reversed)))
                       (car reversed))))))

(define-open-coded aset!
  (syntax-rules ()
    ((_ array i x) (%deferred 'aset! aset-1! array i x))
    ((_ array i j x) (%deferred 'aset! aset-2! array i j x))
    ((_ array i j k x) (%deferred 'aset! aset-3! array i j k x))))
