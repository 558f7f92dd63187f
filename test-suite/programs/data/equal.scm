;; `equal?` on plain, shared and circular data.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (expect))

(define (ring . items)
  (set-cdr! (list-tail items (- (length items) 1)) items)
  items)

(define (long-ring size last)
  (apply ring (append (make-list (- size 1) 'a) (list last))))

;; Unfolds to a tree with 2^depth leaves.
(define (doubled depth leaf make)
  (if (= depth 0)
      leaf
      (let ((half (doubled (- depth 1) leaf make)))
        (make half half))))

(define (knot label)
  (let ((node (vector #f #f label)))
    (vector-set! node 0 node)
    (vector-set! node 1 (cons node node))
    node))

(define (nested depth leaf)
  (do ((depth depth (- depth 1))
       (tree leaf (list tree)))
      ((= depth 0) tree)))

;; The expectations are themselves compared with `equal?`, so these are plain symbols.
(define (verdict a b) (if (equal? a b) 'same 'different))

(expect
 ((verdict (list 1 "a" #\b (vector 2.5 (bytevector 1))) '(1 "a" #\b #(2.5 #u8(1)))) same)
 ((verdict (list (expt 10 30) 1/3) (list (expt 10 30) (/ 2 6))) same)
 ((verdict 2 2.0) different)
 ((verdict '(0.0) '(-0.0)) different)
 ((verdict '(1 2) '(1 2 3)) different)
 ((verdict #(1 2) #(1 3)) different)
 ((verdict #(1) '(1)) different)
 ((verdict "ab" "aB") different)
 ((verdict #u8(1 2) #u8(1 3)) different)
 ((verdict (ring 1 2) (ring 1 2 1 2)) same)
 ((verdict (ring 1 2) (ring 1 2 1)) different)
 ((verdict (long-ring 4108 'a) (long-ring 9001 'a)) same)
 ((verdict (long-ring 7 'a) (long-ring 120000 'b)) different)
 ((verdict (knot "x") (knot "x")) same)
 ((verdict (knot "x") (knot "y")) different)
 ((verdict (doubled 200 "x" cons) (doubled 200 "x" cons)) same)
 ((verdict (doubled 200 "x" vector) (doubled 200 "x" vector)) same)
 ((verdict (cons (doubled 200 'x cons) 1) (cons (doubled 200 'x cons) 2)) different)
 ((verdict (nested 20000 'x) (nested 20000 'x)) same)
 ((verdict (nested 20000 'x) (nested 20000 'y)) different))

(unless (eq? (verdict '(same) '(different)) 'different)
  (error "equal? cannot tell two expectations apart"))

(report)
