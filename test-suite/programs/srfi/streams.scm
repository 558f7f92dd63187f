;; SRFI 41, under both of its names.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme stream) (srfi 41) (expect))

(define items stream->list)
(define naturals (stream-from 0))
(define (explode) (error "forced"))

(define-stream (sieve numbers)
  (define prime (stream-car numbers))
  (stream-cons prime (sieve (stream-filter (lambda (n) (> (modulo n prime) 0)) numbers))))

(define (shape source)
  (stream-match source
    (() 'empty)
    ((x) (symbol? x) x)
    ((_) 'one)
    ((_ y . rest) (list y (stream-length rest)))))

(expect
 ((map (lambda (x) (list (stream? x) (stream-null? x) (stream-pair? x)))
       (list stream-null (stream-cons (explode) (explode)) '()))
  ((#t #t #f) (#t #f #t) (#f #f #f)))
 ((let* ((count 0) (s (stream (begin (set! count (+ count 1)) count))))
    (list (stream-car s) (stream-car s)))
  (1 1))
 ((items 6 (sieve (stream-from 2))) (2 3 5 7 11 13))
 ((items (port->stream (open-input-string "ab"))) (#\a #\b))
 ((items (stream-append (stream 1) stream-null (list->stream '(2 3)))) (1 2 3))
 ((items 4 (stream-concat (stream-map (lambda (n) (stream-range 0 n)) naturals))) (0 0 1 0))
 ((list (items 3 (stream-constant 'a 'b)) (items (stream-constant))) ((a b a) ()))
 ((list (items (stream-take 2 (stream-drop 3 naturals))) (items (stream-drop 9 (stream 1))))
  ((3 4) ()))
 ((items (stream-take-while odd? (stream-drop-while even? (stream 2 1 3 4 5)))) (1 3))
 ((list (stream-fold - 10 (stream 1 2)) (items (stream-scan - 10 (stream 1 2)))) (7 (10 9 7)))
 ((let ((sum 0)) (stream-for-each (lambda (a b) (set! sum (+ sum a b))) naturals (stream 5 5)) sum)
  11)
 ((stream-ref (stream-iterate (lambda (n) (* n 2)) 1) 70) 1180591620717411303424)
 ((stream-length (stream-reverse (stream-map - (stream-take 2 (stream (explode) (explode)))))) 2)
 ((items (stream-map + naturals (stream-reverse (stream 1 5)))) (5 2))
 ((items (stream-zip (stream 'a 'b) naturals)) ((a 0) (b 1)))
 ((list (items (stream-range 3 0)) (items (stream-range 0 1 1/2))) ((3 2 1) (0 1/2)))
 ((items (stream-unfold square (lambda (n) (< n 4)) (lambda (n) (+ n 1)) 1)) (1 4 9))
 ((let-values (((evens all)
                (stream-unfolds (lambda (n)
                                  (if (= n 4)
                                      (values n '() '())
                                      (values (+ n 1) (and (even? n) (list n)) (list n))))
                                0)))
    (list (items evens) (items all)))
  ((0 2) (0 1 2 3)))
 ((map shape (list (stream) (stream 'a) (stream 1) (stream (explode) 2 3))) (empty a one (2 1)))
 ((items (stream-of (list a c) (a in (stream 1 2 3)) (odd? a) (b in (stream 1 2)) (c is (* a b))))
  ((1 1) (1 2) (3 3) (3 6)))
 ((items (stream-of 1)) (1))
 ((items (stream-let down ((n 2)) (if (= n 0) stream-null (stream-cons n (down (- n 1)))))) (2 1)))

(expect-errors
 (stream-car stream-null) (stream-cdr '(1)) (stream-ref (stream 1) 1) (stream-take -1 naturals)
 (stream-map car '()) (stream-filter 1 naturals) (list->stream 1) (stream-append 1))

(expect
 ((guard (error ((error-object? error) 'no-match)) (stream-match stream-null ((x) x))) no-match))

(report)
