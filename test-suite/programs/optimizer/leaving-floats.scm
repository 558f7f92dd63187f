;; Code on floats meets another kind of number while many are live. They share one test for room.
;; stdin: 2.0 3.0 2.0 1/2
;; stdout: (4.0 2.0e+300 2.0e-300 12.0)
;; stdout: (4.0 2.0e+300 2.0e-300 2.0)
;; mir: combine has collect 48
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (combine a b)
  (%never-inline)
  (let* ((x (* a 2.0)) (large (* a 1e300)) (small (* a 1e-300)) (last (* x b)))
    (list (+ x 0.0) (+ large 0.0) (+ small 0.0) last)))

(do ((a (read) (read))) ((eof-object? a))
  (write (combine a (read)))
  (newline))
