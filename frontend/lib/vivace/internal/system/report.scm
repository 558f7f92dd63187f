;; The report of an uncaught exception. Every program holds this code, so it stays small.

(define most-irritants-shown 20)

;; Uses a port of its own, since the program may have closed or replaced the current error port.
(define (report-uncaught raised site)
  (%never-inline)
  (%c-call "vv_flush_all_output" () bool)
  (%c-call "vv_print_place" (int) void site)
  (let ((port (open-standard-error)))
    (put-string port "error: ")
    (cond ((error-object? raised)
           (put-briefly port (error-object-message raised) #f)
           (put-irritants port (error-object-irritants raised)))
          (else
           (put-string port "uncaught exception: ")
           (put-briefly port raised #t)))
    (put-char port #\newline))
  (%c-call "vv_flush_all_output" () bool)
  (%c-call "vv_print_backtrace" () void)
  (emergency-exit 70))

(define (put-irritants port irritants)
  (let loop ((irritants irritants) (shown 0))
    (when (pair? irritants)
      (put-char port #\space)
      (cond ((%fx= shown most-irritants-shown) (put-string port "..."))
            (else
             (put-briefly port (car irritants) #t)
             (loop (cdr irritants) (%fx+ shown 1)))))))
