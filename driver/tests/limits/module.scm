(define-record-type item$
  (make-item$ name weight)
  item$?
  (name item$-name)
  (weight item$-weight set-item$-weight!))

(define (items$ count)
  (let collect ((i 0) (items '()))
    (if (= i count)
        (reverse items)
        (collect (+ i 1) (cons (make-item$ (number->string i) (+ i $)) items)))))

(define (find$ name items)
  (cond ((null? items) #f)
        ((string=? name (item$-name (car items))) (car items))
        (else (find$ name (cdr items)))))

(define (total$ items)
  (let ((weights (list->vector (map item$-weight items))))
    (do ((i 0 (+ i 1))
         (sum 0 (+ sum (vector-ref weights i))))
        ((= i (vector-length weights)) sum))))

(define (insert$ item items)
  (cond ((null? items) (list item))
        ((> (item$-weight item) (item$-weight (car items))) (cons item items))
        (else (cons (car items) (insert$ item (cdr items))))))

(define (describe$ item)
  (case (modulo (item$-weight item) 3)
    ((0) 'light)
    ((1) 'middling)
    (else 'heavy)))

(define (step$ x)
  (let* ((items (insert$ (make-item$ "new" x) (items$ 3)))
         (before (total$ items))
         (found (find$ "new" items)))
    (unless (symbol? (describe$ found))
      (error "no description" found))
    (set-item$-weight! found (+ x 1))
    (+ x (- (total$ items) before))))
