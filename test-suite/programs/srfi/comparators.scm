;; SRFI 128, under both of its names.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (srfi 128) (scheme comparator) (expect))

(define default (make-default-comparator))
(define numbers (make-comparator number? = < number-hash))
(define unordered (make-comparator #t eq? #f #f))
(define pairs (make-pair-comparator numbers numbers))
(define lists (make-list-comparator numbers list? null? car cdr))
(define vectors (make-vector-comparator numbers vector? vector-length vector-ref))

(define (hash-alike? comparator a b)
  (= (comparator-hash comparator a) (comparator-hash comparator b)))

(expect
 ((list (comparator? numbers) (comparator? =)) (#t #f))
 ((map comparator-ordered? (list numbers unordered)) (#t #f))
 ((map comparator-hashable? (list numbers unordered)) (#t #f))
 ((list (=? numbers 2 2.0 2) (<? numbers 1 2 2) (<=? numbers 1 2 2) (>? numbers 3 2 1))
  (#t #f #t #t))
 ((=? (make-comparator number? #t < #f) 1 1.0) #t)
 ((map (lambda (n) (comparator-if<=> numbers n 2 'less 'same 'more)) '(1 2 3)) (less same more))
 ((comparator-if<=> "a" "b" 'less 'same 'more) less)
 ((map (lambda (x) (comparator-test-type pairs x)) '((1 . 2) (1 . a) 1)) (#t #f #f))
 ((list (<? pairs '(1 . 9) '(2 . 0) '(2 . 1)) (=? pairs '(1 . 2) '(1.0 . 2))) (#t #t))
 ((list (<? lists '() '(1) '(1 5) '(2)) (=? lists '(1) '(1 2))) (#t #f))
 ((list (<? vectors #(9) #(1 2) #(1 3)) (comparator-test-type vectors #(a))) (#t #f))
 ((list (hash-alike? lists '(1 2) '(1.0 2)) (hash-alike? vectors #(1/2) #(0.5))) (#t #t))
 ((hash-alike? numbers (expt 2 70) (expt 2.0 70)) #t)
 ((list (hash-alike? numbers 0 -0.0) (hash-alike? numbers 1 2)) (#t #f))
 ((= (string-ci-hash "Maß") (string-ci-hash "MASS")) #t)
 ((= (char-ci-hash #\a) (char-ci-hash #\A)) #t)
 ((equal? (map default-hash '(#t #\a "a" a 1.0))
          (list (boolean-hash #t) (char-hash #\a) (string-hash "a") (symbol-hash 'a)
                (number-hash 1)))
  #t)
 ((< -1 (hash-salt) (hash-bound)) #t))

(define-record-type box (make-box value) box? (value unbox))

(comparator-register-default!
 (make-comparator box?
                  (lambda (a b) (= (unbox a) (unbox b)))
                  (lambda (a b) (< (unbox a) (unbox b)))
                  unbox))

(expect
 ((list (<? default '() '(1) '(1 2) '(2)) (<? default #f #t) (<? default 'a 'b)) (#t #t #t))
 ((list (<? default 1 1+i 3/2 2.0) (<? default #u8(9) #u8(1 2)) (=? default #(1) #(1.0)))
  (#t #t #t))
 ((eq? (<? default "a" 'a) (<? default 'a "a")) #f)
 ((list (=? default (make-box 1) (make-box 1)) (<? default (make-box 1) (make-box 2))) (#t #t))
 ((hash-alike? default (list (make-box 1)) (list (make-box 1))) #t)
 ((map (lambda (make) (=? (make) (list 1) (list 1)))
       (list make-eq-comparator make-eqv-comparator make-equal-comparator))
  (#f #f #t)))

(expect-errors
 (comparator-check-type numbers 'a)
 (make-comparator 1 = < #f)
 (string-hash 'a))

(report)
