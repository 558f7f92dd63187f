;; The command line, the exit status, and symbols.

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

(define (string->uninterned-symbol name)
  (check-string 'string->uninterned-symbol name)
  (%make-symbol (string-copy name)))

(define-with-port (read (port current-input-port))
  (when (input-port? port) (set-port-folds-case! port #t))
  (standard-read port))
