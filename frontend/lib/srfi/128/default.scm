;; The default comparator, which orders values of every type.
;;
;; Types are ordered as `type-rank` lists them. NaNs are equal to each other and follow the other
;; reals. Values of types that are not registered are equal only when `eqv?`, and are not ordered.

(define registered-comparators '())

(define (comparator-register-default! comparator)
  (check-argument 'comparator-register-default! comparator? "a comparator" comparator)
  (set! registered-comparators (append registered-comparators (list comparator))))

;; The registered comparators from the one that accepts `value` on, or the empty list.
(define (registration value)
  (let loop ((rest registered-comparators))
    (if (or (null? rest) (comparator-test-type (car rest) value))
        rest
        (loop (cdr rest)))))

(define (type-rank value)
  (cond ((number? value) 4)
        ((null? value) 0)
        ((pair? value) 1)
        ((boolean? value) 2)
        ((char? value) 3)
        ((string? value) 5)
        ((symbol? value) 6)
        ((vector? value) 7)
        ((bytevector? value) 8)
        (else (%fx+ 9 (length (registration value))))))

;; ---- Comparisons that yield less, equal, greater or unordered ----

(define-syntax three-way
  (syntax-rules ()
    ((_ less? left right)
     (let ((a left) (b right))
       (cond ((less? a b) 'less) ((less? b a) 'greater) (else 'equal))))))

(define-syntax then
  (syntax-rules ()
    ((_ first second)
     (let ((order first))
       (if (eq? order 'equal) second order)))))

(define (false-first? a b) (and b (not a)))

(define (compare-reals a b)
  (then (three-way < a b) (three-way false-first? (nan? a) (nan? b))))

(define (compare-sequences a b size ref)
  (then (three-way %fx< (size a) (size b))
        (let loop ((index 0))
          (if (%fx= index (size a))
              'equal
              (then (compare (ref a index) (ref b index)) (loop (%fx+ index 1)))))))

(define (compare-registered a b)
  (let ((comparators (registration a)))
    (cond ((null? comparators) 'unordered)
          ((same? (car comparators) a b) 'equal)
          ((not (comparator-ordered? (car comparators))) 'unordered)
          ((before? (car comparators) a b) 'less)
          (else 'greater))))

(define (compare-within-type a b)
  (cond ((number? a)
         (then (compare-reals (real-part a) (real-part b))
               (compare-reals (imag-part a) (imag-part b))))
        ((pair? a) (then (compare (car a) (car b)) (compare (cdr a) (cdr b))))
        ((boolean? a) (three-way false-first? a b))
        ((char? a) (three-way char<? a b))
        ((string? a) (three-way string<? a b))
        ((symbol? a) (three-way string<? (%symbol->string a) (%symbol->string b)))
        ((vector? a) (compare-sequences a b vector-length vector-ref))
        ((bytevector? a) (compare-sequences a b bytevector-length bytevector-u8-ref))
        (else (compare-registered a b))))

(define (compare a b)
  (if (eq? a b)
      'equal
      (then (three-way %fx< (type-rank a) (type-rank b)) (compare-within-type a b))))

;; ---- The comparators ----

(define (default=? a b)
  (if (string? a)
      (and (string? b) (string=? a b))
      (eq? (compare a b) 'equal)))

(define (default<? a b) (eq? (compare a b) 'less))

(define (default-leaf-hash value)
  (let ((comparators (registration value)))
    (cond ((number? value) (number-hash value))
          ((and (pair? comparators) (comparator-hashable? (car comparators)))
           (hash-leaf (comparator-hash (car comparators) value)))
          (else (hash-leaf value)))))

(define-hash (default-hash value) (hash-structure value default-leaf-hash))

(define default-comparator (new-comparator anything? default=? default<? default-hash))

(define (make-default-comparator) default-comparator)
(define (make-eq-comparator) (new-comparator anything? eq? default<? default-hash))
(define (make-eqv-comparator) (new-comparator anything? eqv? default<? default-hash))
(define (make-equal-comparator) (new-comparator anything? equal? default<? default-hash))
