;; `dynamic-wind`, left normally and by continuations.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(define entries 0)
(define (enter!) (set! entries (+ entries 1)))
(define (leave!) (set! entries (+ entries 2)))

(define (nested depth thunk)
  (if (= depth 0)
      (thunk)
      (dynamic-wind enter! (lambda () (nested (- depth 1) thunk)) leave!)))

;; Jumps back `count` times into `depth` extents.
(define (reenter depth count)
  (let ((inside #f) (left count))
    (nested depth (lambda () (call/cc (lambda (k) (set! inside k)))))
    (set! left (- left 1))
    (if (< left 0) entries (inside #f))))

(job "returning" 19 (times (i size) (dynamic-wind enter! (lambda () (+ i entries)) leave!)))
(job "returning two values" 22
  (times (i size)
    (let-values (((a b) (dynamic-wind enter! (lambda () (values i entries)) leave!)))
      (+ a b))))
(job "nested" 26 (nested size (lambda () entries)))
(job "escaping" 9 (times (i size) (call/cc (lambda (k) (nested 1 (lambda () (k entries)))))))
(job "escaping from many" 19 (call/cc (lambda (k) (nested size (lambda () (k entries))))))
(job "raising" 12
  (times (i (part 4)) (guard (e (#t (+ e entries))) (nested 2 (lambda () (raise i))))))
(job "re-entering" 12 (reenter 2 size))
(job "re-entering many" 8 (reenter size 1))
