;; An object that is made later than the program says still has one identity and one state.
;; stdin: 3
;; stdout: (#t #t (9 9) #t #f #t (1 2) #t 3)
;; mir: accumulate has make record
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define n (read))

(define-apart (accumulate start n)
  (let loop ((i 0) (p start))
    (if (= i n) p (loop (+ i 1) (make-point (point-y p) (+ (point-x p) i))))))

(define origin (make-point 0 n))

(define-apart (twice n)
  (let loop ((i 0) (a (cons 0 0)) (b (cons 1 1)))
    (if (= i n)
        (eq? a b)
        (let ((next (cons (cdr a) (car b))))
          (loop (+ i 1) next next)))))

(define-apart (clobber! pair) (set-car! pair 9) (car pair))

(define-apart (aliased n)
  (let loop ((i 0) (a (cons 0 0)) (b (cons 1 1)))
    (if (= i n)
        (let ((first (clobber! a)))
          (list first (car b)))
        (let ((next (cons (cdr a) (car b))))
          (loop (+ i 1) next next)))))

;; The same object reaches the end of the loop on each re-entry.
(define seen '())
(define again #f)

(define-apart (reentered n)
  (let loop ((i 0) (p (cons 0 0)))
    (if (< i n)
        (loop (+ i 1) (cons (cdr p) i))
        (begin (call/cc (lambda (k) (set! again k)))
               (set! seen (cons p seen)))))
  (if (null? (cdr seen)) (again #f) (eq? (car seen) (cadr seen))))

(define-apart (reject p)
  (if (> (car p) 0) (error "rejected" p) (cdr p)))

(define (irritant n)
  (guard (e (#t (car (error-object-irritants e))))
    (reject (list (- n 2) 2))))

(define-apart (both-irritants p)
  (if (> (car p) 0) (error "rejected" p p) (cdr p)))

;; A field that changes is read where the program reads it.
(define-record-type counter (make-counter count) counter? (count count set-count!))
(define shared (make-counter 0))

(define-apart (bump-then-read c)
  (set-count! shared n)
  (count c))

(write (list (eq? (accumulate origin (- n 3)) origin)
             (twice n)
             (aliased n)
             (reentered n)
             (eq? (accumulate origin n) (accumulate origin n))
             (= (point-x (accumulate origin n)) 4)
             (irritant n)
             (guard (e (#t (apply eq? (error-object-irritants e))))
               (both-irritants (cons n n)))
             (+ (bump-then-read shared) (bump-then-read (make-counter 0)))))
(newline)
