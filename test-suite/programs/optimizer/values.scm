;; Multiple values cross calls and returns without an object.
;; mir: split lacks make values
;; mir: split has set-results
;; stdin: (1 2.5 x 1e300 "s")
(import (scheme base) (scheme read) (scheme write))

(define (show value) (write value) (newline))
(define items (read))

(define (split items)
  (if (null? items)
      (values '() '() 0.0)
      (let-values (((odds evens size) (split (cdr items))))
        (values (cons (car items) evens) odds (+ size 1e200)))))
(show (call-with-values (lambda () (split items)) list))
;; stdout: ((1 x "s") (2.5 1.0e+300) 4.9999999999999995e+200)

;; Through a cycle of tail calls, an unknown call, and a caller that also returns one value.
(define (ping n) (cond ((= n 0) (values 'ping n)) ((< n 0) (pong (car (list (pong 1))))) (else (pong (- n 1)))))
(define (pong n) (cond ((= n 0) (values 'pong n)) ((< n 0) (ping (car (list (ping 1))))) (else (ping (- n 1)))))
(define (either n) (if (odd? n) (ping n) 'alone))
(show (map (lambda (f) (call-with-values (lambda () (f 1000001)) list))
           (list ping pong either - (lambda (n) (either (+ n 1))))))
;; stdout: ((pong 0) (ping 0) (pong 0) (-1000001) (alone))

(show (guard (e ((error-object? e) (error-object-irritants e)))
        (let-values (((a b) (split items))) (list a b))))
;; stdout: ((a b))
