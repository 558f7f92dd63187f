;; `call/cc`, on shallow and deep stacks.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(include "common/depth.scm")

(define tree (random-tree size (lambda () (random-below 100))))

(define (first-above limit items)
  (call/cc (lambda (return)
             (for-each (lambda (n) (when (> n limit) (return n))) items)
             #f)))

(define (leaf-generator tree)
  (define return #f)
  (define (resume ignored)
    (let walk ((tree tree))
      (cond ((pair? tree) (walk (car tree)) (walk (cdr tree)))
            ((number? tree) (call/cc (lambda (k) (set! resume k) (return tree))))))
    (return #f))
  (lambda () (call/cc (lambda (k) (set! return k) (resume #f)))))

(define (sum-leaves tree)
  (let ((next (leaf-generator tree)))
    (do ((leaf (next) (next))
         (sum 0 (+ sum leaf)))
        ((not leaf) sum))))

;; Counts the pairs below `rows` and 10 with an even sum, by backtracking.
(define (count-solutions rows)
  (define fail #f)
  (define (choose limit)
    (let ((outer fail))
      (call/cc (lambda (return)
                 (do ((n 0 (+ n 1)))
                     ((= n limit) (outer #f))
                   (call/cc (lambda (k) (set! fail k) (return n))))))))
  (let ((count 0))
    (when (call/cc (lambda (k) (set! fail k) #t))
      (let* ((a (choose rows)) (b (choose 10)))
        (when (even? (+ a b)) (set! count (+ count 1)))
        (fail #f)))
    count))

(define saved #f)
(define (save!) (call/cc (lambda (k) (set! saved k) 0)))

(job "early exit" 8 (times (i size) (first-above (remainder i 6) '(1 2 3 4 5))))
(job "exit from a deep stack" 290 (call/cc (lambda (k) (beneath size (lambda () (k size))))))
(job "a generator" 9 (sum-leaves tree))
(job "a generator on a deep stack" 7 (beneath size (lambda () (sum-leaves tree))))
(job "backtracking" 13 (count-solutions (part 10)))
(job "capture at each level" 7
  (let descend ((depth size))
    (if (= depth 0) 0 (let ((zero (save!))) (+ zero 1 (descend (- depth 1)))))))
(job "capture at the bottom" 58 (beneath size save!))
(job "re-entering a deep stack" 32
  (let* ((left 4) (result (beneath size save!)))
    (set! left (- left 1))
    (if (= left 0) result (saved left))))
