;; SRFI 133, under both of its names.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (srfi 133) (scheme vector) (expect))

(define (changed change!)
  (let ((items (vector 1 2 3 4 5)))
    (change! items)
    items))

(expect
 ((vector-unfold - 3) #(0 -1 -2))
 ((vector-unfold (lambda (i a b) (values a b (+ a b))) 6 0 1) #(0 1 1 2 3 5))
 ((vector-unfold-right (lambda (i n) (values (cons i n) (+ n 1))) 2 0) #((0 . 1) (1 . 0)))
 ((changed (lambda (v) (vector-unfold! - v 1 3))) #(1 -1 -2 4 5))
 ((changed (lambda (v) (vector-unfold-right! (lambda (i n) (values n (* n 2))) v 1 4 10)))
  #(1 40 20 10 5))
 ((vector-reverse-copy #(1 2 3 4) 1) #(4 3 2))
 ((vector-concatenate '(#(a) #(b c))) #(a b c))
 ((vector-append-subvectors #(a b c) 0 2 #(f g h) 2 3) #(a b h))
 ((list (vector-empty? #()) (vector= eq?) (vector= = #(1) #(1.0) #(1))) (#t #t #t))
 ((list (vector= = #(1) #(1 2)) (vector= = #(1) #(1) #(2))) (#f #f))
 ((vector-fold (lambda (tail a b) (cons (+ a b) tail)) '() #(1 2) #(10 20 30)) (22 11))
 ((vector-fold-right (lambda (tail item) (cons item tail)) '() #(a b)) (a b))
 ((changed (lambda (v) (vector-map! * v v v))) #(1 8 27 64 125))
 ((vector-count < #(1 3 6 9) #(2 4 6 8 10)) 2)
 ((vector-cumulate max 0 #(3 1 4 1 5)) #(3 3 4 4 5))
 ((list (vector-index even? #(3 2 4)) (vector-index-right even? #(3 2 4 1))) (1 2))
 ((list (vector-skip odd? #(1 3)) (vector-skip-right odd? #(2 4 1))) (#f 1))
 ((map (lambda (n) (vector-binary-search #(1 3 5 7) n -)) '(1 7 4)) (0 3 #f))
 ((list (vector-any memv #(1 2) #((3) (2))) (vector-any odd? #())) ((2) #f))
 ((list (vector-every + #(1 2) #(3 4)) (vector-every odd? #()) (vector-every odd? #(2 1)))
  (6 #t #f))
 ((vector-partition even? #(1 2 4 5 6)) #(2 4 6 1 5) 3)
 ((changed (lambda (v) (vector-swap! v 0 4))) #(5 2 3 4 1))
 ((changed (lambda (v) (vector-reverse! v 1))) #(1 5 4 3 2))
 ((changed (lambda (v) (vector-reverse-copy! v 1 v 0 3))) #(1 3 2 1 5))
 ((list (reverse-vector->list #(1 2 3) 1) (reverse-list->vector '(1 2))) ((3 2) #(2 1))))

(expect-errors
 (vector-swap! (vector 1) 0 1)
 (vector-unfold! - (vector 1) 0 2)
 (vector-fold + 0 '(1))
 (vector-append-subvectors #(1) 0))

(report)
