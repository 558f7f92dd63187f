;; The checks that types, tests and ranges make needless are gone, and the others are not.
;; stdin: (7 8) -3 #(1 2 3)
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (show value) (write value) (newline))
(define items (read))
(define count (read))

;; mir: guarded-head lacks fail
;; stdout: (7 0)
(define (guarded-head x)
  (%never-inline)
  (if (pair? x) (car x) 0))
(show (list (guarded-head items) (guarded-head count)))

;; mir: unguarded-head has fail
;; stdout: 7
(define (unguarded-head x)
  (%never-inline)
  (car x))
(show (unguarded-head items))

;; Flow analysis sees that only points arrive.
;; mir: swap lacks fail
;; stdout: -3
(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define (swap point)
  (%never-inline)
  (make-point (point-y point) (point-x point)))
(show (point-x (swap (make-point 1 count))))

;; An index below a length cannot overflow.
;; mir: last-index-of-two lacks overflows
;; mir: last-index-of-two lacks is fixnum
;; stdout: 1
(define (last-index-of-two elements)
  (%never-inline)
  (do ((i 0 (+ i 1))
       (found #f (if (eq? (vector-ref elements i) 2) i found)))
      ((>= i (vector-length elements)) found)))
(show (last-index-of-two (read)))

;; mir: byte-product lacks overflows
;; stdout: 65025
(define (byte-product bytes)
  (%never-inline)
  (* (bytevector-u8-ref bytes 0) (bytevector-u8-ref bytes 1)))
(show (byte-product (bytevector 255 255)))

;; Nothing bounds this one, and it crosses the edge of the fixnums from each side.
;; mir: step-from has overflows
;; stdout: (1152921504606846977 -1152921504606846978 536870913)
(define (step-from start step)
  (%never-inline)
  (do ((n start (+ n step)) (i 0 (+ i 1))) ((= i 3) n)))
(show (list (step-from 1152921504606846974 1)
            (step-from -1152921504606846975 -1)
            (step-from 536870910 1)))

;; A test says nothing about a variable that is assigned afterwards.
;; stdout: rejected
(define (head-after-change x)
  (%never-inline)
  (let ((change! (lambda () (set! x count))))
    (if (pair? x) (begin (change!) (car x)) 0)))
(show (guard (raised (#t 'rejected)) (head-after-change items)))

;; A store through one of many pairs reaches the others' readers, though the pairs are pooled.
;; stdout: (2.5 rejected)
(define first (cons 1 1))
(define last (cons 10 10))
(define crowd
  (vector first (cons 2 2) (cons 3 3) (cons 4 4) (cons 5 5) (cons 6 6) (cons 7 7) (cons 8 8)
          (cons 9 9) last))
(set-car! (vector-ref crowd (+ count 3)) 1.5)
(set-car! (vector-ref crowd (+ count 12)) 'ten)
(show (list (+ (car first) 1) (guard (raised (#t 'rejected)) (+ (car last) 1))))
