;; Raising and handling.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(include "common/depth.scm")

(define count (part 4))
(define (checked n) (if (negative? n) (raise 'negative) n))

(job "guard, with no raise" 13 (times (i count) (guard (e (#t 0)) (checked i))))
(job "raise" 12 (times (i count) (guard (e ((symbol? e) i)) (checked (- -1 i)))))
(job "error" 7
  (times (i count)
    (guard (e ((error-object? e) (error-object-irritants e))) (error "bad value:" i))))
(job "a failed check" 11
  (let ((items (list 1 '(2))))
    (times (i count) (guard (e (#t i)) (car (list-ref items (remainder i 2)))))))
(job "raise, through a guard" 4
  (times (i count)
    (guard (e ((number? e) e))
      (guard (e ((string? e) 0))
        (raise i)))))
(job "raise, from a deep stack" 250 (guard (e (#t e)) (beneath size (lambda () (raise size)))))
(job "guard, on a deep stack" 9
  (beneath size (lambda () (vector-length (times (i count) (guard (e (#t e)) (raise i)))))))
(job "nested guards" 20
  (let nest ((depth count))
    (if (= depth 0) (checked -1) (+ 1 (guard (e ((symbol? e) 0)) (nest (- depth 1)))))))
(job "raise-continuable" 36
  (with-exception-handler (lambda (e) (+ e 1))
                          (lambda () (times (i count) (raise-continuable i)))))
(job "a handler that escapes" 13
  (times (i count)
    (call/cc (lambda (k) (with-exception-handler k (lambda () (raise i)))))))
