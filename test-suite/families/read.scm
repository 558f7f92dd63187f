;; `read`, from string ports.

(import (scheme base) (scheme read) (scheme write))
(include "common/jobs.scm")

(include "common/data.scm")

(define (read-job name weight datum)
  (let ((text (written datum)))
    (job name weight (read (open-input-string text)))))

(define short-texts (vector-of (part 10) (lambda (i) (written (list (random-symbol) i)))))
(define program
  (apply string-append
         (make-list (part 20) ";; Sums a list.\n(define (sum items)\n  (fold + 0 `(1 ,@items)))\n\n")))

(read-job "integers" 3 integers)
(read-job "floats" 7 floats)
(read-job "symbols" 3 symbols)
(read-job "strings" 3 strings)
(read-job "strings with escapes" 5 escaped-strings)
(read-job "strings, not Latin" 4 wide-strings)
(read-job "records" 6 records)
(job "short texts" 16 (over (text short-texts) (read (open-input-string text))))
(job "source code" 13
  (let ((port (open-input-string program)))
    (times (i (part 20)) (read port))))
