;; SRFIs 69 and 125.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme char) (srfi 1) (srfi 125) (scheme hash-table) (srfi 128) (srfi 132)
        (prefix (srfi 69) basic-) (expect))

(define default (make-default-comparator))
(define-record-type token (make-token) token?)

(define (contents table)
  (list-sort (lambda (a b) (<? default a b)) (hash-table->alist table)))

(define (changed change!)
  (let ((table (hash-table default 'a 1 'b 2)))
    (change! table)
    (contents table)))

;; Adds keys while collections move them, removes a third, and looks for each by its `twin`.
(define (keeps-track? table make-key twin)
  (let* ((numbers (iota 1500))
         (keys (map (lambda (n)
                      (let ((key (make-key n)))
                        (hash-table-set! table key (make-vector 100 n))
                        key))
                    numbers))
         (removed? (lambda (n) (zero? (modulo n 3)))))
    (for-each (lambda (key n) (when (removed? n) (hash-table-delete! table (twin key))))
              keys numbers)
    (let ((copy (hash-table-copy table #t)))
      (and (= (hash-table-size table) 1000)
           (every (lambda (key n)
                    (let ((expected (and (not (removed? n)) (make-vector 100 n))))
                      (and (equal? (hash-table-ref/default table (twin key) #f) expected)
                           (equal? (hash-table-ref/default copy (twin key) #f) expected))))
                  keys numbers)))))

(define (same key) key)

(expect
 ((keeps-track? (make-hash-table eq?) list same) #t)
 ((keeps-track? (make-hash-table eq?) (lambda (n) (string->symbol (number->string n))) same) #t)
 ((keeps-track? (make-hash-table eqv?) (lambda (n) (expt 3 n)) (lambda (n) (- (- n)))) #t)
 ((keeps-track? (make-hash-table equal?) (lambda (n) (if (odd? n) (make-token) (list n))) list-copy)
  #t)
 ((keeps-track? (make-hash-table string=?) number->string string-copy) #t)
 ((keeps-track? (make-hash-table default) (lambda (n) (* n 1024)) inexact) #t)
 ((keeps-track? (basic-make-hash-table = (lambda (n bound) (modulo n bound))) - same) #t))

(define (finds? same? stored sought)
  (hash-table-contains? (alist->hash-table (list (cons stored #t)) same?) sought))

(expect
 ((list (finds? eq? (list 1) (list 1)) (finds? eqv? 1e300 (* 1e300 1)) (finds? eqv? 1 1.0))
  (#f #t #f))
 ((list (finds? string-ci=? "Maß" "MASS") (finds? equal? (circular-list 1) (circular-list 1 1)))
  (#t #t))
 ((hash-table-ref (hash-table default 'a 1) 'a (lambda () 'none) -) -1)
 ((hash-table-ref (hash-table default) 'a (lambda () 'none)) none)
 ((contents (alist->hash-table '((a . 1) (a . 2)) default)) ((a . 1)))
 ((contents (hash-table-unfold zero? (lambda (n) (values n (- n))) (lambda (n) (- n 1)) 2 default))
  ((1 . -1) (2 . -2)))
 ((hash-table-delete! (hash-table default 'a 1 'b 2) 'a 'z 'b) 2)
 ((hash-table-pop! (hash-table default 'a 1)) a 1)
 ((changed (lambda (t) (hash-table-intern! t 'a list) (hash-table-intern! t 'c list)))
  ((a . 1) (b . 2) (c)))
 ((changed (lambda (t) (hash-table-update! t 'a -) (hash-table-update!/default t 'c - 3)))
  ((a . -1) (b . 2) (c . -3)))
 ((changed (lambda (t) (hash-table-update! t 'b (lambda (n) (hash-table-clear! t) (+ n 1)))))
  ((b . 3)))
 ((changed (lambda (t) (hash-table-walk t (lambda (key value) (hash-table-delete! t key))))) ())
 ((changed (lambda (t) (hash-table-map! list t))) ((a a 1) (b b 2)))
 ((changed (lambda (t) (hash-table-prune! (lambda (key value) (odd? value)) t))) ((b . 2))))

(define other (hash-table default 'b 20 'c 30))

(expect
 ((changed (lambda (t) (hash-table-union! t other))) ((a . 1) (b . 2) (c . 30)))
 ((changed (lambda (t) (hash-table-intersection! t other))) ((b . 2)))
 ((changed (lambda (t) (hash-table-difference! t other))) ((a . 1)))
 ((changed (lambda (t) (hash-table-xor! t other))) ((a . 1) (c . 30)))
 ((contents (hash-table-map - other)) ((b . -20) (c . -30)))
 ((hash-table-find (lambda (key value) (and (> value 25) key)) other list) c)
 ((hash-table-count (lambda (key value) (> value 25)) other) 1)
 ((hash-table-fold (lambda (key value sum) (+ value sum)) 0 other) 50)
 ((basic-hash-table-fold other (lambda (key value sum) (+ value sum)) 0) 50)
 ((hash-table=? default other (hash-table default 'c 30.0 'b 20)) #t)
 ((hash-table=? default other (hash-table default 'c 31 'b 20)) #f)
 ((hash-table-empty? (hash-table-empty-copy other)) #t)
 ((eq? (basic-hash-table-equivalence-function (basic-make-hash-table)) equal?) #t)
 ((< -1 (basic-hash '(1 "a") 7) 7) #t))

(expect-errors
 (hash-table-ref other 'absent)
 (hash-table-update! other 'absent -)
 (hash-table-set! '() 1 2)
 (hash-table-pop! (hash-table default))
 (make-hash-table (lambda (a b) #t)))

(report)
