;; stdin: #(1.5 2.5) 1 (1 2 3) 100000
;; stdout: (2.5 2.5 2.5 3 3 3 4.0 done 3 0)
;;
;; Checks
;; mir: checked has fail
;; mir: unsafe lacks fail
;; mir: trusting lacks wrong-argument
;; mir: trusting has fail
;; mir: ranged lacks overflows
;; mir: ranged has wrong-argument
;;
;; Inlining
;; mir: keeps-call has call tiny
;; mir: slow has call tiny
;; mir: compact has call tiny
;; mir: usual lacks tiny
;; mir: insists lacks bulky
;; mir: usual has bulky
;; mir: drain has tail-call drain
;; mir: boxed has unbox
(import (scheme base) (scheme read) (scheme write) (vivace declare))

(declaim (notinline checked unsafe trusting ranged keeps-call slow compact usual insists boxed))

(define (checked v i) (vector-ref v i))

(define (unsafe v i)
  (declare (optimize (safety 0)))
  (vector-ref v i))

(define (trusting v i)
  (declare (trusted-type fixnum i))
  (vector-ref v i))

(define (ranged a b)
  (declare (type (integer 0 1000) a b))
  (+ (* a b) a b))

(define (tiny x) (car (cdr x)))

(define (bulky x)
  (let loop ((x x) (odd 0) (even 0) (large 0) (small 0))
    (cond ((null? x) (- (+ odd even) large small))
          ((> (car x) 100) (loop (cdr x) odd even (+ large 1) small))
          ((< (car x) -100) (loop (cdr x) odd even large (+ small 1)))
          ((odd? (car x)) (loop (cdr x) (+ odd 1) even large small))
          (else (loop (cdr x) odd (+ even 1) large small)))))

(define (keeps-call x)
  (declare (notinline tiny))
  (+ 1 (tiny x)))

(define (slow x)
  (declare (optimize (speed 0)))
  (+ 1 (tiny x)))

(define (compact x)
  (declare (optimize (space 3)))
  (+ 1 (tiny x)))

(define (usual x) (- (bulky x) (bulky (cdr x)) (tiny x) -1))

(define (insists x)
  (declare (inline bulky))
  (bulky x))

(define (boxed x)
  (declare (double-float x) (optimize (speed 0)))
  (+ x 1.5))

;; It is no loop, but still runs in constant space.
(define (drain n)
  (declare (notinline drain))
  (if (= n 0) 'done (drain (- n 1))))

(let* ((v (read)) (i (read)) (items (read)) (n (read)))
  (write (list (checked v i) (unsafe v i) (trusting v i)
               (keeps-call items) (slow items) (compact items)
               (boxed (* 2.5 (ranged i 0))) (drain n) (insists items) (usual items)))
  (newline))
