;; Each stream is several times larger than the heap, so nothing may hold on to its head.
;; env: VIVACE_HEAP=2M
;; stdout: ref 200000
;; stdout: filter 200000
;; stdout: map 400000
;; stdout: let-bound 200001
;; stdout: argument 200001
;; stdout: dead-in-branch 200001
;; stdout: through-closure 200001
;; stdout: through-apply 200000
;; stdout: two-cursors 10
;; stdout: fold 19999900000
;; stdout: delay-force done
;; stdout: delay-force-mutual #t
;; stdout: hand-made 200000
(import (scheme base) (scheme lazy) (scheme write))

(define n 200000)

(define (show label value)
  (display label)
  (display " ")
  (write value)
  (newline))

(define (from k) (delay (cons k (from (+ k 1)))))
(define (head s) (car (force s)))
(define (tail s) (cdr (force s)))

(define (stream-drop s k)
  (if (= k 0) s (stream-drop (tail s) (- k 1))))

(define (stream-ref s k) (head (stream-drop s k)))

(define (stream-filter keep? s)
  (delay-force
   (let ((cell (force s)))
     (if (keep? (car cell))
         (delay (cons (car cell) (stream-filter keep? (cdr cell))))
         (stream-filter keep? (cdr cell))))))

(define (stream-map f s)
  (delay (cons (f (head s)) (stream-map f (tail s)))))

(show 'ref (stream-ref (from 0) n))
(show 'filter (head (stream-filter (lambda (k) (= k n)) (from 0))))
(show 'map (stream-ref (stream-map (lambda (k) (* k 2)) (from 0)) n))

;; The variable is live across one call, and dead during the next.
(define (let-bound)
  (let* ((s (from 1))
         (first (head s))
         (last (stream-ref s (- n 1))))
    (+ first last)))
(show 'let-bound (let-bound))

(define (argument s) (+ 1 (stream-ref s n)))
(show 'argument (argument (from 0)))

(define (dead-in-branch s)
  (if (= (head s) 0)
      (+ 1 (stream-ref s n))
      (+ (stream-ref s 1) (head s))))
(show 'dead-in-branch (dead-in-branch (from 0)))

;; The closure is made where the stream is in scope, but does not mention it.
(define (through-closure s)
  (let* ((first (head s))
         (finish (lambda (last) (+ first last))))
    (finish (stream-ref s (- n 1)))))
(show 'through-closure (through-closure (from 1)))

(show 'through-apply (apply stream-ref (list (from 0) n)))

(define (two-cursors s)
  (let loop ((behind s) (ahead (stream-drop s 10)) (k n))
    (if (= k 0)
        (- (head ahead) (head behind))
        (loop (tail behind) (tail ahead) (- k 1)))))
(show 'two-cursors (two-cursors (from 0)))

(define (stream-fold f total s k)
  (if (= k 0) total (stream-fold f (f total (head s)) (tail s) (- k 1))))
(show 'fold (stream-fold + 0 (from 0) n))

(define (countdown k)
  (if (= k 0) (delay 'done) (delay-force (countdown (- k 1)))))
(show 'delay-force (force (countdown n)))

(define (lazy-even? k) (delay-force (if (= k 0) (make-promise #t) (lazy-odd? (- k 1)))))
(define (lazy-odd? k) (delay-force (if (= k 0) (make-promise #f) (lazy-even? (- k 1)))))
(show 'delay-force-mutual (force (lazy-even? n)))

(define (memoize thunk)
  (let ((value #f))
    (lambda ()
      (unless value (set! value (thunk)))
      value)))
(define (count-from k) (cons k (memoize (lambda () (count-from (+ k 1))))))
(show 'hand-made
      (let loop ((s (count-from 0)))
        (if (= (car s) n) (car s) (loop ((cdr s))))))
