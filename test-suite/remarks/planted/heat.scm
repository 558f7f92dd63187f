;; Heat spreading along a rod whose left end is held hot.
(import (scheme base) (scheme write))

(define cells 200)

(define (make-rod)
  (let ((rod (make-vector (+ cells 1) 0.0)))
    (vector-set! rod 0 100.0)
    (vector-set! rod cells 'end) ;~ cause: 'end => 0.0
    rod))

(define (diffuse! from to)
  (do ((i 1 (+ i 1)))
      ((>= i (- cells 1)))
    (vector-set! to i
                 (+ (* 0.5 (vector-ref from i))
                    (* 0.25 (+ (vector-ref from (- i 1)) (vector-ref from (+ i 1))))))))

(define (total rod)
  (do ((i 0 (+ i 1))
       (sum 0.0 (+ sum (vector-ref rod i))))
      ((>= i cells) sum)))

(let loop ((from (make-rod)) (to (make-rod)) (steps 100))
  (if (<= steps 0)
      (begin (display (round (total from))) (newline))
      (begin (diffuse! from to) (loop to from (- steps 1)))))
