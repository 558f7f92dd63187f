;; Arithmetic on complex floats keeps their parts in registers, and gives the library's very bits.
;; stdin: 20
;; stdout: 20
;; stdout: 10.0+5.0i
;; stdout: 1.5-2.5i
;; stdout: ()
;; mir: iterations has fl*
(import (scheme base) (scheme complex) (scheme read) (scheme write)
        (only (vivace primitives) %never-inline))

(define n (read))

(define (iterations c)
  (%never-inline)
  (let loop ((z c) (count 0))
    (if (or (= count n) (> (magnitude z) 2.0)) count (loop (+ (* z z) c) (+ count 1)))))

(write (iterations (make-rectangular (/ n -100.0) 0.25)))
(newline)

;; The sum starts as an exact real.
(write (do ((i 0 (+ i 1)) (sum 0 (+ sum 0.5+0.25i))) ((= i n) sum)))
(newline)

;; The loop passes on a number that it did not make, and whose parts it never reads.
(define (last-made z count)
  (%never-inline)
  (let loop ((z z) (i 0))
    (if (= i count) z (loop (make-rectangular (inexact i) 1.0) (+ i 1)))))

(write (last-made 1.5-2.5i (- n 20)))
(newline)

(define complexes
  (list 1.5-2.5i 0.0+0.0i -0.0-0.0i 0.0-0.0i 1e300+1e300i 1e-300+3.0i +inf.0+1.0i 2.0-inf.0i 1+2i))
(define numbers (append complexes (list 0.0 -0.0 2.5 +inf.0 0 1 -3)))

;; `apply` leaves the operation to the library.
(define (outcome thunk)
  (guard (e ((error-object? e) 'error)) (number->string (thunk))))

(define differences '())

(define-syntax compare
  (syntax-rules ()
    ((_ operator ...)
     (for-each
      (lambda (a)
        (for-each
         (lambda (b)
           (unless (equal? (outcome (lambda () (operator a b)))
                           (outcome (lambda () (apply operator (list a b)))))
             (set! differences (cons (list 'operator a b) differences)))
           ...)
         numbers))
      numbers))))

(compare + - * /)
(write differences)
(newline)
