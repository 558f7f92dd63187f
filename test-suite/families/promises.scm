;; Promises and streams.

(import (scheme base) (scheme read) (scheme write) (scheme lazy))
(include "common/jobs.scm")

(define (from n) (delay (cons n (from (+ n 1)))))

(define (stream-map f stream)
  (delay (let ((pair (force stream)))
           (cons (f (car pair)) (stream-map f (cdr pair))))))

(define (stream-filter wanted? stream)
  (delay-force (let ((pair (force stream)))
                 (if (wanted? (car pair))
                     (delay (cons (car pair) (stream-filter wanted? (cdr pair))))
                     (stream-filter wanted? (cdr pair))))))

(define (stream-ref stream index)
  (if (= index 0) (car (force stream)) (stream-ref (cdr (force stream)) (- index 1))))

(define (countdown n) (if (= n 0) (delay 'done) (delay-force (countdown (- n 1)))))

(define kept (from 0))

(job "delay and force" 34 (times (i size) (force (delay (* i 2)))))
(job "make-promise" 65 (times (i size) (force (make-promise i))))
(job "a stream" 35 (stream-ref (from 0) size))
(job "a stream already forced" 140 (stream-ref kept size))
(job "map and filter" 12 (stream-ref (stream-map square (stream-filter odd? (from 0))) (part 2)))
(job "a chain of delay-force" 53 (force (countdown size)))
(job "nested forces" 36
  (do ((i 0 (+ i 1))
       (sum (delay 0) (delay (+ i (force sum)))))
      ((= i size) (force sum))))
