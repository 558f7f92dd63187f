;; Generators made of re-entrant continuations, which walk two trees of different shapes in step.
;; Input: a repeat count, then LEAVES.

(import (scheme base) (scheme read) (scheme write))

;; WALK receives a procedure to call on each element. The generator returns #f after the last.
(define (make-generator walk)
  (define return #f)
  (define (yield element)
    (call/cc (lambda (rest-of-walk)
               (set! resume rest-of-walk)
               (return element))))
  (define resume
    (lambda (ignored)
      (walk yield)
      (set! resume (lambda (ignored) (return #f)))
      (return #f)))
  (lambda ()
    (call/cc (lambda (caller)
               (set! return caller)
               (resume #f)))))

;; The integers from START below END, with about one in SKEW of them on the left of each pair.
(define (make-tree start end skew)
  (if (= (- end start) 1)
      start
      (let ((middle (+ start (max 1 (quotient (- end start) skew)))))
        (cons (make-tree start middle skew) (make-tree middle end skew)))))

(define (leaf-generator tree)
  (make-generator (lambda (yield)
                    (let walk ((tree tree))
                      (cond ((pair? tree) (walk (car tree)) (walk (cdr tree)))
                            (else (yield tree)))))))

(define (run leaves)
  (let ((next-a (leaf-generator (make-tree 0 leaves 2)))
        (next-b (leaf-generator (make-tree 0 leaves 5))))
    (let loop ((sum 0))
      (let* ((a (next-a))
             (b (next-b)))
        (cond ((not (eqv? a b)) 'different)
              (a (loop (+ sum a)))
              (else (list 'same sum)))))))

(let* ((count (read))
       (leaves (read)))
  (do ((i 0 (+ i 1))
       (result #f (run leaves)))
      ((= i count) (write result) (newline))))
