;; A loop that makes and drops data in the procedures it calls allocates nothing on the heap. The limit
;; is for the buffers of the ports; one word left behind by each iteration would pass it.
;; stdin: 10
;; stdout: (49650 49650 200000 5449650 1000000 98741257 2000000 99949657)
;; stdout: (435 30 300000 100000 1 1000000 1000000 400000 849650 1200000 1600000 688890)
;; heap-bytes: 50000
;; no-stress
(import (scheme base) (scheme read) (scheme write) (only (srfi 1) filter fold iota)
        (only (srfi 132) list-sort) (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

;; The modulus keeps each sum a fixnum on 32-bit targets too.
(define-syntax sums
  (syntax-rules ()
    ((_ (procedure count) ...)
     (begin
       (write (list (do ((i 0 (+ i 1)) (sum 0 (modulo (+ sum (procedure i)) 100000007)))
                        ((= i count) sum))
                    ...))
       (newline)))))

(define n (read))
(define data (iota n 1))
(define-record-type point (make-point x y) point? (x x set-x!) (y y))
(define-record-type pile (make-pile items) pile? (items items set-items!))

(define (walk visit rest)
  (unless (null? rest) (visit (car rest)) (walk visit (cdr rest))))

(define-apart (taxicab p) (+ (x p) (y p)))
(define-apart (record i) (taxicab (make-point i 1)))

(define-apart (advance! p) (set-x! p (+ (x p) 1)))
(define-apart (changed-record i) (let ((p (make-point i 1))) (advance! p) (x p)))

(define-apart (push! pile item) (set-items! pile (cons item (items pile))))
(define-apart (stack i)
  (let ((pile (make-pile '()))) (push! pile i) (push! pile n) (length (items pile))))

(define-apart (call-each visit rest) (for-each visit rest))
(define-apart (closure i)
  (let ((sum i)) (call-each (lambda (x) (set! sum (+ sum x))) data) sum))

(define-apart (gathered i)
  (let ((all '())) (call-each (lambda (x) (set! all (cons x all))) data) (length all)))

(define-apart (mapped i) (apply + (map (lambda (x) (* x i)) (filter odd? data))))
(define-apart (appended i) (length (reverse (append (iota n) (list-copy data)))))
(define-apart (small-vector i) (vector-ref (make-vector n i) 3))
(define-apart (large-vector i) (vector-ref (make-vector (* n 50000) i) 3))
(define-apart (large-bytevector i) (bytevector-u8-ref (make-bytevector (* n 200000) 1) i))

(define-apart (file! table key)
  (vector-set! table (modulo key 4) (cons key (vector-ref table (modulo key 4)))))
(define-apart (buckets i)
  (let ((table (make-vector 4 '())))
    (walk (lambda (key) (file! table key)) data)
    (length (vector-ref table 1))))

(define-apart (make-matrix size)
  (do ((rows (make-vector size #f)) (i 0 (+ i 1))) ((= i size) rows)
    (vector-set! rows i (make-vector size 1.5))))
(define-apart (matrix i) (exact (floor (vector-ref (vector-ref (make-matrix n) 1) 2))))

(define first '())
(define-apart (seldom-kept i)
  (let ((scratch (iota n)))
    (cond ((zero? i) (set! first scratch) 1)
          (else (car scratch)))))

(define-apart (sorted i) (car (list-sort > (list-copy data))))

(define-apart (enqueue! queue item)
  (let ((last (list item)))
    (if (null? (car queue)) (set-car! queue last) (set-cdr! (cdr queue) last))
    (set-cdr! queue last)))
(define-apart (queue i)
  (let ((queue (cons '() '())))
    (walk (lambda (x) (enqueue! queue x)) data)
    (length (car queue))))

(define-apart (search visit rest) (walk visit rest))
(define-apart (early-exit i)
  (call/cc (lambda (return) (search (lambda (x) (when (> x 3) (return x))) (iota n)) 0)))

(define-apart (sum-of . terms) (fold + 0 terms))
(define-apart (rest-list i) (sum-of i 2 3 4))

(define-apart (two-lists) (values (iota n) (iota 2)))
(define-apart (several-values i) (let-values (((a b) (two-lists))) (+ (length a) (length b))))

(define (grow depth) (if (zero? depth) '() (cons (grow (- depth 1)) (grow (- depth 1)))))
(define (leaves tree) (if (pair? tree) (+ (leaves (car tree)) (leaves (cdr tree))) 1))
(define-apart (tree i) (leaves (grow (- n 6))))

(define-apart (text i) (string-length (string-append (number->string i) "x" (string #\a))))

(sums (record 100000) (changed-record 100000) (stack 100000) (closure 100000) (gathered 100000)
      (mapped 100000) (appended 100000) (small-vector 100000))
(sums (large-vector 30) (large-bytevector 30) (buckets 100000) (matrix 100000) (seldom-kept 100000)
      (sorted 100000) (queue 100000) (early-exit 100000) (rest-list 100000)
      (several-values 100000) (tree 100000) (text 100000))
