;; Mapping and folding, in row-major order.

(define-deferred (same-dimensions? array other)
  (if (grid? array)
      (and (grid? other) (has-sizes? other (grid-dimensions array)))
      (and (array? array) (array? other) (not (grid? other))
           (%fx= (array-size 'array-map array) (array-size 'array-map other)))))

(define-deferred (check-dimensions array other)
  (unless (same-dimensions? array other)
    (report-other-dimensions array other)))

(define (report-other-dimensions array other)
  (%never-inline)
  (raise-error 'array-map "the arrays have different dimensions:"
               (list-copy (dimensions-of 'array-map array))
               (list-copy (dimensions-of 'array-map other))))

(define-syntax map-indices
  (syntax-rules ()
    ((_ procedure array index element)
     (let ((result (make-similar array)) (size (array-size 'array-map array)))
       (check-procedure 'array-map procedure)
       (do ((index 0 (%fx+ index 1)))
           ((%fx<= size index) result)
         (row-major-set! 'array-map result index element))))))

(define (map-1 procedure a)
  (map-indices procedure a index (procedure (row-major-ref a index))))

(define (map-2 procedure a b)
  (check-dimensions a b)
  (map-indices procedure a index (procedure (row-major-ref a index) (row-major-ref b index))))

(define (map-3 procedure a b c)
  (check-dimensions a b)
  (check-dimensions a c)
  (map-indices procedure a index
    (procedure (row-major-ref a index) (row-major-ref b index) (row-major-ref c index))))

(define array-map
  (case-lambda
    ((procedure a) (map-1 procedure a))
    ((procedure a . others)
     (for-each (lambda (other) (check-dimensions a other)) others)
     (map-indices procedure a index
       (apply procedure (map (lambda (array) (row-major-ref array index)) (cons a others)))))))

(define-open-coded array-map
  (syntax-rules ()
    ((_ procedure a) (fusible-map map-1 procedure a))
    ((_ procedure a b) (fusible-map map-2 procedure a b))
    ((_ procedure a b c) (fusible-map map-3 procedure a b c))))

(define (array-fold procedure initial array)
  (check-procedure 'array-fold procedure)
  (let ((size (array-size 'array-fold array)))
    (do ((index 0 (%fx+ index 1))
         (state initial (procedure state (row-major-ref array index))))
        ((%fx<= size index) state))))

(define-open-coded array-fold
  (syntax-rules ()
    ((_ procedure initial array)
     (%deferred 'fold array-fold fused-fold procedure initial array))))

;;; The parts of a fused chain, which middle/src/tree/fuse.rs describes

(define-syntax fusible-map
  (syntax-rules ()
    ((_ unfused operand ...)
     (%deferred 'array-map unfused fused-map same-dimensions? row-major-ref as-mapped
                operand ...))))

(define (as-mapped array value)
  (as-element 'array-map array value))

(define (fused-map chain array element unfused)
  (let ((result (make-similar array)))
    (if (fill-speculatively chain (array-size 'array-map array) element (index value)
          (row-major-set! 'array-map result index value))
        result
        (unfused))))

(define (fused-fold chain array element unfused procedure initial)
  (fold-speculatively chain (array-size 'array-fold array) element procedure initial (unfused)))
