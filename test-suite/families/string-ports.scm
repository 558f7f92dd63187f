;; Ports on strings and bytevectors.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define short-use-divisor 4)

(define (writing put)
  (let ((port (open-output-string)))
    (put port)
    (get-output-string port)))

(define (writing-bytes put)
  (let ((port (open-output-bytevector)))
    (put port)
    (get-output-bytevector port)))

(define (reading text get) (get (open-input-string text)))
(define (reading-bytes bytes get) (get (open-input-bytevector bytes)))

(include "common/ports.scm")
