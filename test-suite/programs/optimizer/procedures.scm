;; Closures, cells, continuations and calls that need not exist at run time do not.
;; stdin: (7 (8) 9) 4
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (show value) (write value) (newline))
(define items (read))
(define four (read))

;; The inner procedure takes what it captures as an argument.
;; mir: in-either-tree? lacks make closure
;; stdout: #t
(define (in-either-tree? leaf left right)
  (%never-inline)
  (define (search tree)
    (if (pair? tree) (or (search (car tree)) (search (cdr tree))) (eqv? tree leaf)))
  (or (search left) (search right)))
(show (in-either-tree? (* 2 four) four items))

;; mir: count-items lacks make closure
;; mir: count-items lacks make cell
;; stdout: 3
(define (count-items items)
  (%never-inline)
  (let ((count 0))
    (for-each (lambda (item) (set! count (+ count 1))) items)
    count))
(show (count-items items))

;; mir: make-counter has make closure
;; mir: make-counter has make cell
;; stdout: (6 1 #f)
(define (make-counter count)
  (%never-inline)
  (lambda () (set! count (+ count 1)) count))
(let ((one (make-counter four)) (other (make-counter 0)))
  (one)
  (show (list (one) (other) (eqv? one other))))

;; mir: exchanged lacks make values
;; mir: exchanged lacks make pair
;; stdout: 4
(define (exchanged a b)
  (%never-inline)
  (let-values (((x y) (values b a)))
    (if (pair? x) y x)))
(show (exchanged four items))

;; mir: first-pair lacks capture
;; mir: first-pair lacks make closure
;; stdout: (8)
(define (first-pair items)
  (%never-inline)
  (call/cc (lambda (return)
             (for-each (lambda (item) (when (pair? item) (return item))) items)
             #f)))
(show (first-pair items))

;; mir: last-of lacks call last-of
;; stdout: 9
(define (last-of items)
  (%never-inline)
  (if (pair? (cdr items)) (last-of (cdr items)) (car items)))
(show (last-of items))

;; mir: wrap-each lacks call wrap-each
;; stdout: (#(7) #((8)) #(9))
(define (wrap-each items)
  (%never-inline)
  (if (pair? items) (cons (vector (car items)) (wrap-each (cdr items))) items))
(show (wrap-each items))

;; Inlining leaves each operand evaluated once and in its turn, used or not.
;; stdout: (1 (second first))
(define (first-of a b) a)
(let* ((log '())
       (x 1)
       (result (first-of (begin (set! log (cons 'first log)) x)
                         (begin (set! log (cons 'second log)) (set! x 2)))))
  (show (list result log)))

;; More lambdas meet than flow analysis lists, and take more arguments than an entry has registers.
;; stdout: (a b c d e f g h (i) (h i) rejected)
(define selectors
  (list (lambda (a b c d e f g h i) a) (lambda (a b c d e f g h i) b)
        (lambda (a b c d e f g h i) c) (lambda (a b c d e f g h i) d)
        (lambda (a b c d e f g h i) e) (lambda (a b c d e f . more) f)
        (lambda (a b c d e f g . more) g) (lambda (a b c d e f g h i . more) h)
        (lambda (a b c d e f g h . more) more) (lambda all (list-tail all 7))
        (lambda (a b c d e f g h) a)))
(show (map (lambda (select) (guard (raised (#t 'rejected)) (select 'a 'b 'c 'd 'e 'f 'g 'h 'i)))
           selectors))

;; The values of a callee that flow analysis finds go straight to their variables.
;; mir: head-or-self lacks results
;; mir: head-or-self lacks make values
;; stdout: (7 4)
(define splitters
  (vector (lambda (x) (if (pair? x) (values (car x) #t) (values #f #f)))))
(define (head-or-self x)
  (%never-inline)
  (let-values (((head is-found) ((vector-ref splitters 0) x)))
    (if is-found head x)))
(show (list (head-or-self items) (head-or-self four)))

;; Among many possible callees, those that make no calls are tested for and inlined.
;; mir: evaluate has load pair
;; stdout: (7 4 -7 11 28 14 fails)
(define (formula form)
  (cond ((number? form) (lambda (values) form))
        ((eq? form 'x) (lambda (values) (car values)))
        (else (let ((a (formula (cadr form))) (b (formula (car (reverse form)))))
                (case (car form)
                  ((-) (lambda (values) (- (a values))))
                  ((+) (lambda (values) (+ (a values) (b values))))
                  ((*) (lambda (values) (* (a values) (b values))))
                  (else (lambda (values) (* 2 (a values)))))))))
(define (evaluate form values)
  (%never-inline)
  ((formula form) values))
(show (append (map (lambda (form) (evaluate form items))
                   `(x ,four (- x) (+ x ,four) (* ,four x) (twice x)))
              (list (guard (condition (#t 'fails)) (evaluate 'x four)))))
