;; The primes below a limit given on the command line, and their product.
;; args: 60
;; stdout: (2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 53 59)
;; stdout: 1922760350154212639070
(import (scheme base) (scheme process-context) (scheme write))

(define (primes-below limit)
  (let ((composite? (make-vector limit #f)))
    (let loop ((n 2) (primes '()))
      (cond ((>= n limit) (reverse primes))
            ((vector-ref composite? n) (loop (+ n 1) primes))
            (else (do ((multiple (* n n) (+ multiple n)))
                      ((>= multiple limit))
                    (vector-set! composite? multiple #t))
                  (loop (+ n 1) (cons n primes)))))))

(define limit
  (let ((arguments (cdr (command-line))))
    (if (null? arguments) 100 (string->number (car arguments)))))

(let ((primes (primes-below limit)))
  (write primes)
  (newline)
  (write (apply * primes))
  (newline))
