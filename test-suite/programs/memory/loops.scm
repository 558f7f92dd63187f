;; Loops that leak if a closure, a frame or a handler keeps more than it needs.
;; env: VIVACE_HEAP=2M
;; env: VIVACE_STACK=1M
;; stdout: closure-chain 200000
;; stdout: nested-closures 499500
;; stdout: trampoline 200000
;; stdout: dead-across-call 400000
;; stdout: escapes 200000
;; stdout: generator 19999900000
;; stdout: errors 50000
;; stdout: parameters 100000
;; stdout: large-objects 20000000
(import (scheme base) (scheme write))

(define n 200000)

(define (show label value)
  (display label)
  (display " ")
  (write value)
  (newline))

;; Each closure is made where its predecessor is in scope.
(show 'closure-chain
      (let loop ((previous (lambda () 0)))
        (let ((k (previous)))
          (if (= k n) k (loop (lambda () (+ k 1)))))))

;; The inner closure needs only the first element, though the outer one needs the whole list.
(define (outer big)
  (lambda ()
    (let ((first (car big)))
      (lambda () first))))
(show 'nested-closures
      (let loop ((k 0) (kept '()))
        (if (= k 1000)
            (apply + (map (lambda (inner) (inner)) kept))
            (loop (+ k 1) (cons ((outer (make-list 500 k))) kept)))))

(define (bounce k) (if (= k n) k (lambda () (bounce (+ k 1)))))
(show 'trampoline
      (let loop ((step (bounce 0)))
        (if (procedure? step) (loop (step)) step)))

;; Every pending call once had a list of its own.
(define (dead-across-call depth)
  (if (= depth 0)
      0
      (let* ((items (make-list 1000 depth))
             (count (length (reverse items)))
             (again (length items)))
        (+ count again (dead-across-call (- depth 1))))))
(show 'dead-across-call (dead-across-call 200))

(show 'escapes
      (let loop ((k 0))
        (if (= k n) k (call/cc (lambda (ignored) (loop (call/cc (lambda (out) (out (+ k 1))))))))))

(define (make-counter)
  (define return #f)
  (define resume
    (lambda (ignored)
      (do ((k 0 (+ k 1))) (#f)
        (call/cc (lambda (here) (set! resume here) (return k))))))
  (lambda () (call/cc (lambda (caller) (set! return caller) (resume #f)))))
(show 'generator
      (let ((next (make-counter)))
        (do ((k 0 (+ k 1)) (sum 0 (+ sum (next)))) ((= k n) sum))))

(show 'errors
      (do ((k 0 (guard (e ((error-object? e) (+ k 1))) (vector-ref (vector k) (+ k 1)))))
          ((= k 50000) k)))

(define current (make-parameter 0))
(show 'parameters
      (do ((k 0 (parameterize ((current (+ k 1))) (current))))
          ((= k 100000) k)))

(show 'large-objects
      (do ((k 0 (+ k 1))
           (bytes 0 (+ bytes (bytevector-length (bytevector-copy (make-bytevector 100000 k))))))
          ((= k 200) bytes)))
