;; A persistent AVL map: insertion, lookup and folding, with much short-lived and surviving data.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define-record-type node
  (make-node key value left right height)
  node?
  (key key) (value value) (left left) (right right) (height node-height))

(define empty #f)

(define (height tree)
  (if tree (node-height tree) 0))

(define (join k v l r)
  (make-node k v l r (+ 1 (max (height l) (height r)))))

(define (with-children tree l r)
  (join (key tree) (value tree) l r))

(define (rotate-left tree)
  (let ((pivot (right tree)))
    (with-children pivot (with-children tree (left tree) (left pivot)) (right pivot))))

(define (rotate-right tree)
  (let ((pivot (left tree)))
    (with-children pivot (left pivot) (with-children tree (right pivot) (right tree)))))

(define (lean tree)
  (- (height (right tree)) (height (left tree))))

(define (rebalance tree)
  (case (lean tree)
    ((2) (rotate-left (if (negative? (lean (right tree)))
                          (with-children tree (left tree) (rotate-right (right tree)))
                          tree)))
    ((-2) (rotate-right (if (positive? (lean (left tree)))
                            (with-children tree (rotate-left (left tree)) (right tree))
                            tree)))
    (else tree)))

(define (insert tree k v)
  (cond ((not tree) (join k v empty empty))
        ((< k (key tree)) (rebalance (with-children tree (insert (left tree) k v) (right tree))))
        ((> k (key tree)) (rebalance (with-children tree (left tree) (insert (right tree) k v))))
        (else (join k v (left tree) (right tree)))))

(define (lookup tree k default)
  (cond ((not tree) default)
        ((< k (key tree)) (lookup (left tree) k default))
        ((> k (key tree)) (lookup (right tree) k default))
        (else (value tree))))

(define (tree-fold proc seed tree)
  (if tree
      (tree-fold proc (proc (key tree) (value tree) (tree-fold proc seed (left tree))) (right tree))
      seed))

(define (run size)
  (let ((random (make-random 7)))
    (do ((i 0 (+ i 1))
         (counts empty (let ((k (random size)))
                         (insert counts k (+ 1 (lookup counts k 0))))))
        ((= i size)
         (list (height counts) (tree-fold (lambda (k n sum) (+ sum (* k n n))) 0 counts))))))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (run size)))
      ((= i count) (write result) (newline))))
