;; Scheme procedures as C functions.
;;
;; No code is made at run time. For each function type the program has a fixed number of entries,
;; and entry n of any type runs callback n. An entry leaves n and its arguments in `slots`, where it
;; also looks for the result. internal/control/callbacks.scm deals with the C frames in between.

(define-syntax with-entry-count
  (syntax-rules ()
    ((_ macro form ...) (macro 128 form ...))))

(define-syntax first-form
  (syntax-rules ()
    ((_ form) form)))

(define entry-count (with-entry-count first-form))

(define slots (%c-call "vv_open_callbacks" () bytevector))

;; For each number, #f or a thunk that takes the arguments and leaves the result; and its address.
(define bodies (%make-vector entry-count #f))
(define addresses (%make-vector entry-count #f))

(define-syntax foreign-callback
  (syntax-rules ()
    ((_ parameters result expression)
     (let ((procedure expression))
       (check-procedure 'foreign-callback procedure)
       (%describe-c-types (c-callback procedure parameters) parameters result)))))

(define-syntax c-callback
  (syntax-rules ()
    ((_ procedure parameters ((x slot description) ...) (class type . details))
     (let ((number (add-callback!
                    (lambda ()
                      (let* ((x (load-c "foreign-callback" slots slot description)) ...
                             (result (procedure x ...)))
                        (leave-result result (class type . details)))))))
       (publish-callback! number
                          (or (with-entry-count entry-address parameters type number)
                              (wide-result #t)))))))

(define-syntax entry-address
  (syntax-rules ()
    ((_ count parameters result number) (%foreign (entry count) parameters result number))))

(define-syntax leave-result
  (syntax-rules ()
    ((_ result ("void" . details)) #f)
    ((_ result description) (store-c "the result of a callback" slots 0 result description))))

(define (dispatch unused)
  (let ((body (vector-ref bodies (%bytes-u32-ref slots 0))))
    (unless body
      (raise-error 'foreign-callback "C called a callback that has been freed"))
    (body)
    #f))

;; Numbers are taken in turn, so that a call of a freed callback is likely to be noticed.
(define last-number 0)

(define (add-callback! body)
  (%never-inline)
  (accept-callbacks! dispatch)
  (let search ((tries entry-count))
    (set! last-number (%fxremainder (%fx+ last-number 1) entry-count))
    (cond ((not (vector-ref bodies last-number))
           (vector-set! bodies last-number body)
           last-number)
          ((%fx< 0 tries) (search (%fx- tries 1)))
          (else (raise-error 'foreign-callback
                             "too many callbacks have not been freed; the limit is" entry-count)))))

(define (publish-callback! number address)
  (vector-set! addresses number address)
  (make-pointer address))

(define (remove-callback! number)
  (vector-set! bodies number #f)
  (vector-set! addresses number #f))

(define (free-callback pointer)
  (let ((address (checked-address 'free-callback pointer)))
    (let search ((number 0))
      (cond ((%fx= number entry-count)
             (wrong-argument 'free-callback "a callback that has not been freed" pointer))
            ((eqv? (vector-ref addresses number) address) (remove-callback! number))
            (else (search (%fx+ number 1)))))))

;;; Callbacks that last for one call

;; Pairs of the depth of the call, in callbacks, and the number. The deepest come first.
(define lent-callbacks '())

;; Takes the newest callback.
(define (lend-callback pointer)
  (set! lent-callbacks (cons (cons (callback-depth) last-number) lent-callbacks))
  (pointer-address pointer))

;; No call at this depth or beyond is running, whether it returned or was left by an escape.
(define (reclaim-callbacks!)
  (%never-inline)
  (let ((depth (callback-depth)))
    (do ()
        ((or (null? lent-callbacks) (%fx< (car (car lent-callbacks)) depth)))
      (remove-callback! (cdr (car lent-callbacks)))
      (set! lent-callbacks (cdr lent-callbacks)))))
