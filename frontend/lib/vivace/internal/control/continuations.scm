;; Continuations and dynamic-wind.
;;
;; The current continuation is the native stack, down to `drive`, followed by the chain of saved
;; frames in `frames`. To capture it, the native frames return to `drive`, each saving itself on the
;; way; they then come back one at a time as they are needed. A frame is thus saved once however
;; often it is captured, and no capture costs in proportion to the depth of the stack.

(define frames #f)
(define winds '())
(define handlers '())

;; What is on its way down to `drive`.
(define first-saved #f)
(define last-saved #f)
(define waiting-receiver #f)
(define thrown #f)

;; Whether `drive` is running above frames that will never be returned to.
(define above-dead-frames? #f)

(define (drive result)
  (cond ((%suspended? result)
         (link-saved-frames!)
         (let ((receiver waiting-receiver))
           (set! waiting-receiver #f)
           (drive (%call-delimited receiver (continuation-to frames)))))
        ((%escaped? result)
         (when above-dead-frames?
           (set! above-dead-frames? #f)
           (%c-call "vv_restart" () never))
         (drive (take-thrown!)))
        (frames
         (let ((frame frames))
           (set! frames (%frame-next frame))
           (drive (%resume frame result))))
        (current-callback
         (end-callback!)
         (%c-call "vv_return_from_callback" () never))
        (else (%c-call "vv_exit" (int) never 0))))

(define (restart)
  (drive (take-thrown!)))

(define (take-thrown!)
  (let ((value thrown))
    (set! thrown #f)
    value))

(define (save-frame frame)
  (if last-saved
      (%set-frame-next! last-saved frame)
      (set! first-saved frame))
  (set! last-saved frame))

(define (link-saved-frames!)
  (when last-saved
    (%set-frame-next! last-saved frames)
    (set! frames first-saved)
    (set! first-saved #f)
    (set! last-saved #f)))

;; Calls a procedure that never returns with an empty continuation, so its callers need not be
;; able to save themselves. That is why code that can only fail pays nothing for continuations.
(define (call-abandoning procedure argument)
  (set! frames #f)
  (set! above-dead-frames? #t)
  (drive (%call-delimited procedure argument)))

(cond-expand
 (escape-only-continuations (include "escapes.scm"))
 (else
  (define (capture receiver)
    (set! waiting-receiver receiver)
    (%suspend))))

;; The destination is a chain of saved frames or, where the compiler has found that none need be
;; saved, the number of a native frame. Never inlined, so that both are closures of one lambda.
(define (continuation-to destination)
  (%never-inline)
  (let ((saved-winds winds) (saved-handlers handlers) (saved-callback current-callback))
    (define-syntax throw
      (syntax-rules ()
        ((_ value)
         (begin
           (when saved-callback (check-still-running saved-callback))
           (unless (eq? winds saved-winds)
             (%cold)
             (rewind! saved-winds))
           (when current-callback (abandon-callbacks! saved-callback))
           (set! handlers saved-handlers)
           (when (%fixnum? destination) (%leave destination value))
           (set! frames destination)
           (set! thrown value)
           (%escape)))))
    (define continuation
      (case-lambda
        ((single) (throw single))
        (several (throw (%make-values several)))))
    continuation))

(define (call-with-current-continuation receiver)
  (%call/cc receiver))

(define-open-coded call-with-current-continuation
  (syntax-rules ()
    ((_ receiver) (%call/cc receiver))))

(define-record-type wind
  (make-wind before after handlers depth)
  wind?
  (before wind-before)
  (after wind-after)
  (handlers wind-handlers)
  (depth wind-depth))

(define (depth-of extents)
  (if (pair? extents) (wind-depth (car extents)) 0))

;; Never inlined, nor is anything else that changes the dynamic state around a call: a continuation
;; that is only used inside one procedure becomes a plain jump, which would skip the restoring.
(define (dynamic-wind before thunk after)
  (%never-inline)
  (before)
  (let ((outer winds))
    (set! winds (cons (make-wind before after handlers (%fx+ (depth-of outer) 1)) outer))
    (let ((result (thunk)))
      (set! winds outer)
      (after)
      result)))

;; Leaves and enters extents until `target` is current. Each thunk runs with the handlers of its
;; own call of dynamic-wind.
(define (rewind! target)
  (let ((current winds))
    (cond ((eq? current target) #t)
          ((and (pair? target) (%fx< (depth-of current) (depth-of target)))
           (rewind! (cdr target))
           (set! handlers (wind-handlers (car target)))
           ((wind-before (car target)))
           (set! winds target))
          ((pair? current)
           (set! winds (cdr current))
           (set! handlers (wind-handlers (car current)))
           ((wind-after (car current)))
           (rewind! target)))))

(define (unwind-all!)
  (rewind! '()))
