;; Scheme code that runs above C frames.
;;
;; C frames cannot be saved, so a callback has a continuation of its own, which ends by returning to
;; C. Each continuation knows the callback that it belongs to. Invoking one from further out drops
;; the C frames in between, as `longjmp` does; invoking one whose callback is over is an error.

(define-record-type callback
  (make-callback outer depth frames above-dead-frames?)
  callback?
  (outer callback-outer)
  (depth callback-nesting)
  ;; The state of the code that called C.
  (frames callback-frames)
  (above-dead-frames? callback-above-dead-frames?))

;; Both stay #f in a program with no callbacks, which therefore pays nothing for them.
(define current-callback #f)
(define callback-dispatcher #f)

(define (accept-callbacks! dispatcher)
  (set! callback-dispatcher dispatcher))

(define (callback-depth)
  (if current-callback (callback-nesting current-callback) 0))

(define (run-callback)
  (when callback-dispatcher
    (set! current-callback
          (make-callback current-callback (%fx+ (callback-depth) 1) frames above-dead-frames?))
    (set! frames #f)
    (set! above-dead-frames? #f)
    (let ((result (%call-delimited callback-dispatcher #f)))
      (if (or (%suspended? result) (%escaped? result))
          (drive result)
          (end-callback!)))))

(define (end-callback!)
  (let ((ended current-callback))
    (set! current-callback (callback-outer ended))
    (set! frames (callback-frames ended))
    (set! above-dead-frames? (callback-above-dead-frames? ended))))

(define (check-still-running target)
  (let search ((callback current-callback))
    (cond ((eq? callback target) #t)
          (callback (search (callback-outer callback)))
          (else (error "a continuation cannot return into a callback from C that has ended")))))

;; The escape that follows finds dead frames, and so restarts at the bottom of the target's stack.
(define (abandon-callbacks! target)
  (unless (eq? current-callback target)
    (%c-call "vv_abandon_callback" () void)
    (end-callback!)
    (set! above-dead-frames? #t)
    (abandon-callbacks! target)))
