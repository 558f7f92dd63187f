;; A continuation that is only passed downward is never captured, and still does all that one does.
;; stdin: 5
;; stdout: (3 #f 0 120 6 (outer 5) (in out 5) (1 2) done 7 caught (5 0))
;; stdout: (1 2 3)
;; mir: find-first lacks #capturing
;; mir: product lacks #capturing
;; mir: nested lacks #capturing
;; mir: wound lacks #capturing
;; mir: spin lacks #capturing
;; mir: kept has #capturing
;; env: VIVACE_STACK=1M
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

(define n (read))

(define-apart (walk visit tree)
  (cond ((pair? tree) (walk visit (car tree)) (walk visit (cdr tree)))
        ((not (null? tree)) (visit tree))))

(define-apart (find-first wanted? tree)
  (call/cc (lambda (return) (walk (lambda (x) (when (wanted? x) (return x))) tree) #f)))

(define-apart (product numbers)
  (call/cc
   (lambda (break)
     (let multiply ((rest numbers))
       (cond ((null? rest) 1)
             ((zero? (car rest)) (break 0))
             (else (* (car rest) (multiply (cdr rest)))))))))

;; Each level passes the continuation of the level at `wanted` down, past its own.
(define-apart (descend level wanted exit)
  (+ 1 (call/cc
        (lambda (here)
          (if (zero? level)
              (exit 3)
              (descend (- level 1) wanted (if (= level wanted) here exit)))))))

(define-apart (throw-to k value) (k value))

(define-apart (nested n)
  (call/cc
   (lambda (outer)
     (list 'inner (call/cc (lambda (inner) (throw-to (if (odd? n) outer inner) (list 'outer n))))))))

(define-apart (wound n)
  (let* ((notes '())
         (note! (lambda (x) (set! notes (cons x notes)))))
    (note! (call/cc
            (lambda (k)
              (dynamic-wind (lambda () (note! 'in))
                            (lambda () (throw-to k n))
                            (lambda () (note! 'out))))))
    (reverse notes)))

(define-apart (throw-two k) (k 1 2))

;; The receiver is called in tail position, so this needs no stack.
(define-apart (spin count)
  (call/cc (lambda (k) (if (zero? count) (throw-to k 'done) (spin (- count 1))))))

(define-apart (takeuchi k x y z)
  (if (< y x)
      (call/cc
       (lambda (k)
         (takeuchi k
                   (call/cc (lambda (k) (takeuchi k (- x 1) y z)))
                   (call/cc (lambda (k) (takeuchi k (- y 1) z x)))
                   (call/cc (lambda (k) (takeuchi k (- z 1) x y))))))
      (k z)))

(define level (make-parameter 0))

(write (list (find-first odd? `(2 (4 (3 ,n)) 7))
             (find-first negative? `(1 (,n)))
             (product (list 1 n 0 'no-number))
             (product (list 1 2 3 4 n))
             (descend n 3 (lambda (x) x))
             (nested n)
             (wound n)
             (call-with-values (lambda () (call/cc (lambda (k) (throw-two k)))) list)
             (spin (* n 40000))
             (call/cc (lambda (k) (takeuchi k 18 12 (+ n 1))))
             (guard (e (#t 'caught)) (find-first odd? '(2 x)))
             (let ((inside (call/cc (lambda (k) (parameterize ((level n)) (throw-to k (level)))))))
               (list inside (level)))))
(newline)

;; One that is put into a closure that outlives it is captured.
(define later #f)
(define-apart (remember! thunk) (set! later thunk))
(define-apart (kept) (call/cc (lambda (k) (remember! (lambda (x) (k x))) 1)))

(define results '())
(set! results (let ((x (kept))) (cons x results)))
(if (< (length results) 3) (later (+ (length results) 1)))
(write (reverse results))
(newline)
