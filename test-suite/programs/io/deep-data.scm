;; Data a million deep, and a million long, is read and written.
;; no-stress
;; stdout: (#t #t #t)
(import (scheme base) (scheme read) (scheme write))

;; The stack of a 32-bit target does not hold a million unoptimized frames.
(define size (cond-expand (ilp32 200000) (else 1000000)))

(define (survives? text)
  (let ((port (open-output-string)))
    (write (read (open-input-string text)) port)
    (string=? text (get-output-string port))))

(define (repeated text) (apply string-append (make-list size text)))

(write (list (survives? (string-append (repeated "(") (repeated ")")))
             (survives? (string-append "#0=" (repeated "#(") "#0#" (repeated ")")))
             (survives? (string-append "#0=(" (repeated "a ") ". #0#)"))))
(newline)
