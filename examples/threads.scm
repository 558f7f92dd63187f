;; Cooperative threads, from continuations and a macro.
;; stdout: ping 1
;; stdout: pong 1
;; stdout: ping 2
;; stdout: pong 2
;; stdout: ping 3
(import (scheme base) (scheme write))

(define ready '())

(define (enqueue! thunk)
  (set! ready (append ready (list thunk))))

(define (run-next)
  (unless (null? ready)
    (let ((thunk (car ready)))
      (set! ready (cdr ready))
      (thunk))))

(define (yield)
  (call/cc (lambda (resume)
             (enqueue! (lambda () (resume #f)))
             (run-next))))

(define-syntax spawn
  (syntax-rules ()
    ((_ body ...) (enqueue! (lambda () body ... (run-next))))))

(define (count-aloud word limit)
  (do ((i 1 (+ i 1)))
      ((> i limit))
    (for-each display (list word " " i "\n"))
    (yield)))

(spawn (count-aloud "ping" 3))
(spawn (count-aloud "pong" 2))
(run-next)
