;; The command line, the exit status, symbols, and addresses.

(define argv (list->vector (command-line)))

(define (panic message)
  (%cold)
  (%c-call "vv_flush_all_output" () bool)
  (display message (current-error-port))
  (newline (current-error-port))
  (emergency-exit 255))

;; Takes the value of the program's last expression.
(define (%end-program value)
  (when (%fixnum? value) (emergency-exit value)))

;; R4RS makes it an error to change the result, which can therefore be the name itself.
(define (symbol->string symbol) (%symbol->string symbol))

(define (string->uninterned-symbol name)
  (check-string 'string->uninterned-symbol name)
  (%make-symbol (string-copy name)))

(define (integer->string address)
  (and (not (eqv? address 0)) (pointer->string (integer->pointer address))))

;; The C function gives back its first argument, which is thus converted as a result is.
(define-syntax define-stream-conversion
  (syntax-rules ()
    ((_ name type)
     (define (name address)
       (let ((stream (integer->pointer address)))
         (and (not (null-pointer? stream))
              ((foreign-procedure (void* void* size_t) type "memmove") stream stream 0)))))))

(define-stream-conversion integer->input-port input-port)
(define-stream-conversion integer->output-port output-port)
