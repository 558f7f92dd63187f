;; Objects that are only read are handed on as their fields: to callees, back to callers, and around
;; loops.
;; stdin: 10
;; stdout: (110.0 55.0 385 (3 . 1) #f 7 10 21 (45 10 9) 285.0 165)
;; stdout: (5.0 25.0 12 none)
;; mir: arguments lacks make record
;; mir: results lacks make record
;; mir: sum-of-squares lacks make pair
;; mir: options lacks make pair
;; mir: triples lacks make vector
;; mir: closures lacks make closure
;; mir: mixed lacks make record
(import (scheme base) (scheme read) (scheme write) (scheme inexact)
        (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

(define-record-type point (make-point x y) point? (x point-x) (y point-y))

(define-apart (taxicab p) (+ (abs (point-x p)) (abs (point-y p))))

(define-apart (arguments n)
  (do ((i 1 (+ i 1))
       (sum 0.0 (+ sum (taxicab (make-point (inexact i) (- (inexact i)))))))
      ((> i n) sum)))

(define-apart (step p i)
  (if (odd? i)
      (make-point (+ (point-x p) i) (point-y p))
      (make-point (point-x p) (+ (point-y p) i))))

(define-apart (results n)
  (let loop ((i 1) (p (make-point 0.0 0.0)))
    (if (> i n) (+ (point-x p) (point-y p)) (loop (+ i 1) (step p i)))))

(define-apart (sum-of-squares n)
  (let loop ((state (cons 1 0)))
    (let ((i (car state)) (sum (cdr state)))
      (if (> i n) sum (loop (cons (+ i 1) (+ sum (* i i))))))))

;; A pair or #f.
(define-apart (divide a b)
  (and (not (zero? b)) (cons (quotient a b) (remainder a b))))

(define-apart (copy-of-division a b)
  (let ((result (divide a b)))
    (and result (cons (car result) (cdr result)))))

(define-apart (offset base . more)
  (cond ((null? more) base)
        ((null? (cdr more)) (+ base (car more)))
        (else (+ base (* (car more) (cadr more))))))

(define-apart (options n which)
  (case which
    ((0) (offset 7))
    ((1) (offset 0 n))
    (else (offset 1 n 2))))

(define-apart (summary n)
  (if (zero? n)
      (list 0 0 0)
      (let ((rest (summary (- n 1))))
        (list (+ (car rest) (- n 1)) (+ (cadr rest) 1) (- n 1)))))

(define-apart (statistics n receive)
  (let ((all (summary n)))
    (receive (car all) (cadr all) (car (cddr all)))))

(define-apart (dot a b)
  (+ (* (vector-ref a 0) (vector-ref b 0)) (* (vector-ref a 1) (vector-ref b 1))))

(define-apart (triples n)
  (do ((i 0 (+ i 1))
       (sum 0.0 (+ sum (dot (vector (inexact i) 0.0) (vector (inexact i) 1.0)))))
      ((= i n) sum)))

(define-apart (sum-over f n)
  (if (zero? n) 0 (+ (f n) (sum-over f (- n 1)))))

(define-apart (closures n)
  (let ((half (quotient n 5)))
    (+ (sum-over (lambda (i) (* i half)) n)
       (sum-over (lambda (i) (+ i half (- n 12))) n))))

(define n (read))
(write (list (arguments n) (results n) (sum-of-squares n) (copy-of-division n 3)
             (copy-of-division n 0) (options n 0) (options n 1) (options n 2)
             (statistics n (lambda (a b c) (list a b c))) (triples n) (closures n)))
(newline)

;; Existing records meet fresh ones, and values of other types meet both.
(define-record-type size (make-size width height) size? (width width) (height height))
(define sizes (vector (make-size 3.0 4.0) 12 'other))

(define-apart (diagonal s)
  (cond ((size? s) (sqrt (+ (square (width s)) (square (height s)))))
        ((number? s) s)
        (else 'none)))

(define-apart (mixed i)
  (diagonal (if (< i 3) (vector-ref sizes i) (make-size 7.0 (* 2.4 i)))))

(write (list (mixed (- n 10)) (mixed n) (mixed (- n 9)) (mixed (- n 8))))
(newline)
