;; Parameters.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define depth (make-parameter 0))
(define radix (make-parameter 10))
(define width (make-parameter 80 abs))
(define (setting) (+ (depth) (radix) (width)))

(job "reading" 73 (times (i size) (+ i (setting))))
(job "one binding" 12 (times (i size) (parameterize ((depth i)) (setting))))
(job "three bindings" 12 (times (i size) (parameterize ((depth i) (radix 2) (width i)) (setting))))
(job "nested" 15
  (let nest ()
    (if (= (depth) size) (setting) (+ 1 (parameterize ((depth (+ (depth) 1))) (nest))))))
(job "escaping" 8
  (times (i size) (call/cc (lambda (k) (parameterize ((depth i)) (k (setting)))))))
(job "the output port" 14
  (let ((port (open-output-string)))
    (times (i size) (parameterize ((current-output-port port)) (write-char #\x)))
    (get-output-string port)))
(job "make-parameter" 110 (times (i size) ((make-parameter i))))
