;; Promises. `state` says what `content` is:
;;
;;   done       the value
;;   delayed    a thunk that gives the value
;;   chained    a thunk that gives another promise, from `delay-force`
;;   forwarded  a promise that has taken this one's work over
;;
;; A chained promise takes over the work of the one that it leads to and nothing refers back, so a
;; chain of any length is forced in constant space.

(define-record-type promise
  (new-promise state content)
  promise?
  (state promise-state set-promise-state!)
  (content promise-content set-promise-content!))

(define done 0)
(define delayed 1)
(define chained 2)
(define forwarded 3)

(define-syntax delay
  (syntax-rules ()
    ((_ expression) (new-promise delayed (lambda () expression)))))

(define-syntax delay-force
  (syntax-rules ()
    ((_ expression) (new-promise chained (lambda () expression)))))

(define (make-promise value)
  (if (promise? value) value (new-promise done value)))

(define (force object)
  (cond ((not (promise? object)) object)
        ((eq? (promise-state object) done) (promise-content object))
        (else (force-pending object))))

(define (update! promise state content)
  (set-promise-state! promise state)
  (set-promise-content! promise content))

(define (follow promise)
  (if (eq? (promise-state promise) forwarded)
      (follow (promise-content promise))
      promise))

(define (force-pending forced)
  (let* ((promise (follow forced))
         (state (promise-state promise)))
    (if (eq? state done)
        (promise-content promise)
        (let* ((result ((promise-content promise)))
               ;; The thunk may itself have forced the promise; the first value stands.
               (promise (follow promise)))
          (cond ((eq? (promise-state promise) done) #t)
                ((eq? state delayed) (update! promise done result))
                ((promise? result) (take-over! promise (follow result)))
                (else (wrong-argument 'delay-force "a promise" result)))
          (force-pending promise)))))

(define (take-over! promise next)
  (unless (eq? promise next)
    (update! promise (promise-state next) (promise-content next))
    (unless (eq? (promise-state next) done)
      (update! next forwarded promise))))
