;; The loops of hash functions and generators neither call generic arithmetic nor box.
;; stdin: 1000
;; stdout: (8 43)
;; mir: churn lacks word->bignum
;; mir: churn lacks make word
(import (scheme base) (scheme read) (scheme write) (scheme bitwise) (vivace declare))

(declaim (notinline churn))

(define state 1)

(define (next!)
  (set! state (modulo (+ (* state 6364136223846793005) 1442695040888963407) (expt 2 64)))
  (bitwise-xor state (arithmetic-shift state -29)))

(define (churn turns)
  (declare (fixnum turns))
  (let loop ((turn 0) (hash 14695981039346656037))
    (if (>= turn turns)
        (modulo hash 100)
        (loop (+ turn 1) (bitwise-and (* (bitwise-xor hash (next!)) 1099511628211) #xffffffffffffffff)))))

(let ((turns (read)))
  (write (list (churn turns) (churn turns)))
  (newline))
