;; Arguments, environment, time and exit.

(define (features) (%features))

;; The list of `(item 0)` up to `(item (- count 1))`.
(define (tabulate count item)
  (do ((i (%fx- count 1) (%fx- i 1))
       (items '() (cons (item i) items)))
      ((%fx< i 0) items)))

(define (command-line)
  (tabulate (%c-call "vv_argument_count" () int)
            (lambda (i)
              (let ((argument (%c-call "vv_argument" (int) bytevector i)))
                (decode-text argument 0 (bytevector-length argument))))))

(define (get-environment-variables)
  (tabulate (%c-call "vv_environment_size" () int)
            (lambda (i) (split-entry (%c-call "vv_environment_entry" (int) bytevector i)))))

(define (split-entry entry)
  (let ((size (bytevector-length entry)))
    (let loop ((i 0))
      (cond ((%fx= i size) (cons (decode-text entry 0 size) ""))
            ((%fx= (bytevector-u8-ref entry i) (char->integer #\=))
             (cons (decode-text entry 0 i) (decode-text entry (%fx+ i 1) size)))
            (else (loop (%fx+ i 1)))))))

(define (get-environment-variable name)
  (check-string 'get-environment-variable name)
  (let loop ((entries (get-environment-variables)))
    (cond ((null? entries) #f)
          ((string=? name (car (car entries))) (cdr (car entries)))
          (else (loop (cdr entries))))))

(define (current-second)
  (%c-call "vv_seconds_since_epoch" () double))

(define (jiffies-per-second) 1000000)

(define (current-jiffy)
  (let ((microseconds (%c-call "vv_microseconds_since_boot" () double)))
    (if (%fx< (%fixnum-bits) 61)
        (exact microseconds)
        (%flonum->fixnum microseconds))))

(define emergency-exit
  (case-lambda
    (() (emergency-exit-with 0))
    ((outcome)
     (emergency-exit-with (cond ((eq? outcome #t) 0)
                                ((%fixnum? outcome) (%fxand outcome 255))
                                (else 1))))))

(define (emergency-exit-with status)
  (%c-call "vv_exit" (int) never status))

(define exit
  (case-lambda
    (() (unwind-all!) (emergency-exit))
    ((outcome) (unwind-all!) (emergency-exit outcome))))
