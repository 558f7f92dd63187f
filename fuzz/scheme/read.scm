;; `read` either raises a read error, or gives a datum that can be written and read back.
(import (scheme base) (scheme read) (scheme write) (afl))

(define (written datum)
  (let ((port (open-output-string)))
    (write-shared datum port)
    (get-output-string port)))

(define (check-round-trip datum)
  (let* ((text (written datum))
         (copy (read (open-input-string text))))
    (unless (and (equal? copy datum) (string=? (written copy) text))
      (error "it reads back differently:" datum copy))))

(define (read-or-stop port)
  (guard (error ((read-error? error) (eof-object)))
    (read port)))

(for-each-input
 (lambda (port)
   (do ((datum (read-or-stop port) (read-or-stop port)))
       ((eof-object? datum))
     (check-round-trip datum))))
