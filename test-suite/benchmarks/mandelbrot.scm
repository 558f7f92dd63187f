;; Escape times over the Mandelbrot set: a tight float loop.
;; Input: a repeat count, then SIZE and LIMIT.

(import (scheme base) (scheme read) (scheme write))

(define (escape-time cr ci limit)
  (let loop ((zr 0.0) (zi 0.0) (n 0))
    (let ((zr2 (* zr zr))
          (zi2 (* zi zi)))
      (if (or (= n limit) (> (+ zr2 zi2) 4.0))
          n
          (loop (+ (- zr2 zi2) cr) (+ (* 2.0 zr zi) ci) (+ n 1))))))

(define (survey size limit)
  (let ((step (/ 2.5 size))
        (inside 0)
        (iterations 0))
    (do ((row 0 (+ row 1)))
        ((= row size) (list inside iterations))
      (do ((column 0 (+ column 1)))
          ((= column size))
        (let ((time (escape-time (- (* column step) 2.0) (- (* row step) 1.25) limit)))
          (set! iterations (+ iterations time))
          (when (= time limit)
            (set! inside (+ inside 1))))))))

(let* ((count (read))
       (size (read))
       (limit (read)))
  (do ((i 0 (+ i 1))
       (result #f (survey size limit)))
      ((= i count) (write result) (newline))))
