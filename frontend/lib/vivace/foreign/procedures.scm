;; Calls to C.

(define-syntax foreign-procedure
  (syntax-rules ()
    ((_ parameters result name)
     (%describe-c-types (c-procedure name (call name) () parameters) parameters result))
    ;; Stalin has its C output include a header. The types here say all that is needed.
    ((_ parameters result name header)
     (foreign-procedure parameters result name))))

(define-syntax pointer->procedure
  (syntax-rules ()
    ((_ parameters result expression)
     (let* ((pointer expression) (address (dereferenced 'pointer->procedure pointer)))
       (%describe-c-types (c-procedure "pointer->procedure" (call-pointer) (address) parameters)
                          parameters result)))))

(define-syntax c-procedure
  (syntax-rules ()
    ((_ who action leading parameters descriptions result)
     (name-lent (who action leading parameters result) descriptions ()))))

;; Gives each parameter a second variable, for what is lent to C.
(define-syntax name-lent
  (syntax-rules ()
    ((_ form ((x slot description) . more) (named ...))
     (name-lent form more (named ... (x lent description))))
    ((_ (who action (leading ...) parameters (class type . details)) () ((x lent description) ...))
     (lambda (x ...)
       (reclaim-if-lending description ...)
       (let* ((lent (lend-to-c who x description)) ...
              (result (from-c who (%foreign action parameters type leading ... lent ...)
                              (class type . details))))
         (take-back x lent description) ...
         (reclaim-if-lending description ...)
         result)))))

(define-syntax reclaim-if-lending
  (syntax-rules ()
    ((_) #f)
    ((_ ("function" . details) . more) (reclaim-callbacks!))
    ((_ description . more) (reclaim-if-lending . more))))

(define-syntax foreign-address
  (syntax-rules ()
    ((_ name) (make-pointer (or (%foreign (locate name) () void*) (wide-result #t))))))

(define (foreign-errno)
  (%c-call "vv_errno" () int))
