;; Code on floats meets another kind of number while many are live. They share one test for room.
;; stdin: (2.0 1e300 1e-300 3.0) (2.0 1e300 1e-300 1/2)
;; stdout: (4.0 2.0e+300 2.0e-300 8.0 9.0)
;; stdout: (4.0 2.0e+300 2.0e-300 8.0 1/4)
;; mir: combine has room-for 64
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define (combine a b c d)
  (%never-inline)
  (let* ((w (* a a)) (x (* a b)) (y (* a c)) (z (* w a)) (last (* d d)))
    (list w x y z last)))

(do ((arguments (read) (read))) ((eof-object? arguments))
  (write (apply combine arguments))
  (newline))
