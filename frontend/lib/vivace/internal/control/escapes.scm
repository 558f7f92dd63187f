;; Continuations that last only while their call/cc does, so that no frame has to save itself.

;; The continuation that the frames are being dropped for.
(define escaping-to #f)

(define (capture receiver)
  (let ((saved-winds winds) (saved-handlers handlers) (result #f) (live? #t))
    (define (continuation value)
      (unless (and live? (not above-dead-frames?))
        (raise-error 'call/cc "an escape-only continuation was called after it had ended"))
      (rewind! saved-winds)
      (set! handlers saved-handlers)
      (set! result value)
      (set! escaping-to continuation)
      (%escape))
    (let ((outcome (%call-delimited (lambda (k) (set! result (receiver k))) continuation)))
      (set! live? #f)
      (if (and (%escaped? outcome) (not (eq? escaping-to continuation)))
          (%escape)
          result))))
