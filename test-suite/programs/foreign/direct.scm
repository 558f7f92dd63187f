;; A call with known types is the bare call, where the program makes no callback.
;; stdout: 4.0 3
;; mir: total has c-call cbrt
;; mir: total lacks box
;; mir: total lacks call-out
;; mir: total lacks wrong-c-argument
;; mir: count-letters has c-call isalpha
;; mir: count-letters lacks wrong-c-argument
(import (scheme base) (scheme write) (vivace foreign) (only (vivace primitives) %never-inline))

(define cbrt (foreign-procedure (double) double "cbrt"))
(define isalpha (foreign-procedure (int) int "isalpha"))

(define (total limit)
  (%never-inline)
  (do ((x 1.0 (* x 27.0)) (sum 0.0 (+ sum (round (cbrt x)))))
      ((> x limit) sum)))

(define (count-letters bytes)
  (%never-inline)
  (do ((i 0 (+ i 1))
       (count 0 (if (eq? (isalpha (bytevector-u8-ref bytes i)) 0) count (+ count 1))))
      ((= i (bytevector-length bytes)) count)))

(for-each display (list (total 100.0) " " (count-letters (string->utf8 "a1b2c")) "\n"))
