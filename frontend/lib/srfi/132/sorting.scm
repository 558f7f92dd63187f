;; Sorting and merging.

(define (list-sorted? less? items) (list-in-order? 'list-sorted? less? identity items))

(define-ranged (vector-sorted? less? items) (start end (vector-size items))
  (range-in-order? less? identity items start end))

;; A procedure that may reuse the pairs of its argument is also free not to.
(define-syntax define-list-sorts
  (syntax-rules ()
    ((_ name ...)
     (begin
       (define (name less? items)
         (check-argument 'name list? "a list" items)
         (vector->list (sort-in-place! less? (list->vector items))))
       ...))))

(define-list-sorts list-sort list-stable-sort list-sort! list-stable-sort!)

(define-syntax define-vector-sorts
  (syntax-rules ()
    ((_ name name!)
     (begin
       (define-ranged (name less? items) (start end (vector-size items))
         (sort-in-place! less? (subvector items start end)))
       (define-ranged (name! less? items) (start end (vector-size items))
         (vector-copy! items start (sort-in-place! less? (subvector items start end))))))))

(define-vector-sorts vector-sort vector-sort!)
(define-vector-sorts vector-stable-sort vector-stable-sort!)

(define (list-merge less? as bs) (merge-lists 'list-merge less? identity as bs))
(define (list-merge! less? as bs) (merge-lists! 'list-merge! less? identity as bs))

;; Calls `receiver` with the start and end in each vector, of which `bounds` gives the first few.
(define (with-two-ranges who as bs bounds receiver)
  (define (bound index default)
    (if (%fx< index (length bounds)) (list-ref bounds index) default))
  (when (%fx< 4 (length bounds))
    (wrong-argument who "at most four bounds" bounds))
  (let* ((size-a (vector-size who as)) (start-a (bound 0 0)) (end-a (bound 1 size-a))
         (size-b (vector-size who bs)) (start-b (bound 2 0)) (end-b (bound 3 size-b)))
    (check-range who start-a end-a size-a)
    (check-range who start-b end-b size-b)
    (receiver start-a end-a start-b end-b (%fx+ (%fx- end-a start-a) (%fx- end-b start-b)))))

(define (vector-merge less? as bs . bounds)
  (with-two-ranges 'vector-merge as bs bounds
                   (lambda (start-a end-a start-b end-b count)
                     (let ((result (%make-blank-vector count)))
                       (merge-ranges! less? result 0 as start-a end-a bs start-b end-b)
                       result))))

(define (vector-merge! less? to as bs . options)
  (let ((at (if (pair? options) (car options) 0))
        (bounds (if (pair? options) (cdr options) '())))
    (with-two-ranges 'vector-merge! as bs bounds
                     (lambda (start-a end-a start-b end-b count)
                       (check-room 'vector-merge! at count (vector-size 'vector-merge! to))
                       (merge-ranges! less? to at as start-a end-a bs start-b end-b)))))
