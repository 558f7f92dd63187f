;; Pairs, lists and mapping: R7RS 6.4 and 6.10.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme char) (scheme cxr) (expect))

(define ring (let ((items (list 1 2 3))) (set-cdr! (cddr items) items) items))

(expect
 ((list) ())
 ((apply list 1 '(2 3)) (1 2 3))
 ((make-list 2 'a) (a a))
 ((length (make-list 3)) 3)
 ((map list? (list '() '(1) '(1 2) '(1 . 2) '(1 2 . 3) 5 ring)) (#t #t #t #f #f #f #f))
 ((append) ())
 ((append 'a) a)
 ((append '() 'a) a)
 ((append '(a) '() '(b c) '(d . e)) (a b c d . e))
 ((apply append '((1) (2 3) () 4)) (1 2 3 . 4))
 ((let ((tail '(3))) (eq? tail (cddr (append '(1 2) tail)))) #t)
 ((reverse '(a (b c) d)) (d (b c) a))
 ((list-tail '(a b . c) 2) c)
 ((list-ref ring 7) 2)
 ((let ((items (list 1 2 3))) (list-set! items 1 'two) items) (1 two 3))
 ((list-copy '(1 2 . 3)) (1 2 . 3))
 ((list-copy "text") "text")
 ((let* ((a (list 1 2)) (b (list-copy a))) (set-car! (cdr b) 9) a) (1 2))
 ((list (caddr '(1 2 3)) (cdadar '((1 (2 3)))) (map cadddr '((1 2 3 4)))) (3 (3) (4))))

(expect
 ((memq 'b '(a b c)) (b c))
 ((memq (list 'a) '((a))) #f)
 ((memv 100000000000000000000 '(1 100000000000000000000)) (100000000000000000000))
 ((memv 2.0 '(2)) #f)
 ((member (list 'a) '(b (a) c)) ((a) c))
 ((member "B" '("a" "b") string-ci=?) ("b"))
 ((member 2 '(1 2 3) <) (3))
 ((assq 'b '((a 1) (b 2))) (b 2))
 ((assv 1.5 '((1 . a) (1.5 . b))) (1.5 . b))
 ((assoc "b" '(("a" . 1) ("b" . 2))) ("b" . 2))
 ((assoc 2.0 '((1 1) (2 4)) =) (2 4))
 ((assoc 'z '((a . 1))) #f))

(define (visits . lists)
  (let ((seen '()))
    (apply for-each (lambda items (set! seen (cons items seen))) lists)
    (reverse seen)))

;; Returns twice from one `map`, and gives both results.
(define (map-twice)
  (let ((again #f) (results '()))
    (let ((result (map (lambda (n) (if (= n 2) (call/cc (lambda (k) (set! again k) n)) n))
                       '(1 2 3))))
      (set! results (cons result results))
      (if (null? (cdr results)) (again 'two) results))))

(expect
 ((map cadr '((a b) (d e))) (b e))
 ((map + '(1 2 3) '(10 20)) (11 22))
 ((map + '(1 1 1 1) ring '(0 0 0 0 0)) (2 3 4 2))
 ((visits '(1 2)) ((1) (2)))
 ((visits '(1 2) ring) ((1 1) (2 2)))
 ((visits '(1 2) '(3 4) '(5)) ((1 3 5)))
 ((map-twice) ((1 two 3) (1 2 3))))

(expect-errors
 (length '(1 . 2))
 (length ring)
 (reverse 'a)
 (append '(1 . 2) '(3))
 (list-copy ring)
 (list-tail '(1) 2)
 (list-ref '(1) 1)
 (list-ref '(1) -1)
 (make-list 1.5 0)
 (memq 'absent ring)
 (assq 'a '(1))
 (map - '(1 . 2))
 (for-each + '(1) 5))

(report)
