;; Vectors and closures that only ever hold floats keep them unboxed, and behave like any others.
;; stdin: 4
;; mir: dot has doubles-ref
;; mir: dot lacks unbox
;; mir: ramp has make-doubles
;; mir: first has holds-doubles?
;; mir: scaler has make doubleclosure(2)
;; mir: partial lacks make-doubles
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define size (read))

(define (show value)
  (write value)
  (newline))

(define (ramp n step)
  (%never-inline)
  (let ((v (make-vector n)))
    (do ((i 0 (+ i 1))) ((= i n) v)
      (vector-set! v i (* step (inexact i))))))

(define (dot a b)
  (%never-inline)
  (do ((i (- (vector-length a) 1) (- i 1))
       (sum 0.0 (+ sum (* (vector-ref a i) (vector-ref b i)))))
      ((< i 0) sum)))

;; stdout: 14.0
(show (dot (ramp size 0.5) (ramp size 2.0)))
;; stdout: #(0.0 1.0e+300 2.0e+300)
(show (ramp 3 1e300))
;; stdout: (#t #f)
(show (list (equal? (ramp 2 1.5) '#(0.0 1.5)) (equal? (ramp 2 1.5) (vector 0 1.5))))

(define (first v)
  (%never-inline)
  (vector-ref v 0))

(define (set-first! v value)
  (%never-inline)
  (vector-set! v 0 value)
  v)

;; stdout: (2.5 a 1.0e-300)
(show (list (first (vector 2.5 1.0)) (first (vector 'a)) (first (make-vector size 1e-300))))
;; stdout: (#(7.5 1.0) #(7.5 b))
(show (list (set-first! (vector 2.5 1.0) 7.5) (set-first! (vector 'a 'b) 7.5)))

;; stdout: (#(1.5 1.5 2.5) #(0.25 x))
(let ((floats (vector 1.5 2.5 3.5)))
  (vector-copy! floats 1 floats 0 2)
  (show (list floats (vector-append (make-vector 1 0.25) (vector 'x)))))

;; The fill stays wherever it can be seen.
(define (partial n)
  (%never-inline)
  (let ((skipped (make-vector n 0))
        (short (make-vector n 0))
        (summed (make-vector n 0))
        (some (make-vector n 0))
        (left (make-vector n 0)))
    (do ((i 1 (+ i 1))) ((= i n)) (vector-set! skipped i 1.5))
    (do ((i (- n 1) (- i 1))) ((<= i 0)) (vector-set! short i 1.5))
    (do ((i 0 (+ i 1))) ((= i n)) (vector-set! summed i (if (exact? (vector-ref summed i)) 1.5 2.5)))
    (do ((i 0 (+ i 1))) ((= i n)) (when (odd? i) (vector-set! some i 1.5)))
    (call/cc
     (lambda (leave)
       (do ((i 0 (+ i 1))) ((= i n)) (vector-set! left i (if (= i 1) (leave #f) 1.5)))))
    (list skipped short summed some left)))

;; stdout: (#(0 1.5) #(0 1.5) #(1.5 1.5) #(0 1.5) #(1.5 0))
(show (partial (quotient size 2)))

(define (scaler name gain offset)
  (%never-inline)
  (lambda (x) (list name (+ (* gain x) offset))))

;; stdout: (("a" 5.5) ("b" 1.0e+300))
(show (let ((scalers (list (scaler (string #\a) 2.5 0.5) (scaler (string #\b) 0.5 1e300))))
        (do ((i 0 (+ i 1)) (kept '() (cons (ramp 9 1.0) kept))) ((= i 5000) (length kept)))
        (map (lambda (scale) (scale 2.0)) scalers)))
