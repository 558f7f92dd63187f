(import (scheme base) (scheme read) (scheme write))

(define (read-all text)
  (guard (error ((read-error? error) 'refused))
    (let ((port (open-input-string text)))
      (let loop ((data '()))
        (let ((datum (read port)))
          (if (eof-object? datum) (reverse data) (loop (cons datum data))))))))

;; It shows shared structure, which `equal?` does not see.
(define (written datum)
  (let ((port (open-output-string)))
    (write-shared datum port)
    (get-output-string port)))

;; A polar number takes its last digit from a C library, and only the host has the compiler's own.
(define (may-be-foreign-polar? text)
  (cond-expand (x86-64 #f)
               (else (memv #\@ (string->list text)))))

;; The input has the text of each literal.
(define (check-all literals)
  (for-each (lambda (literal)
              (let* ((text (utf8->string (read)))
                     (expected (written literal))
                     (actual (written (read-all text))))
                (unless (or (eq? literal 'suspect)
                            (may-be-foreign-polar? text)
                            (string=? expected actual))
                  (write text)
                  (for-each display (list " compiles to " expected " but reads as " actual "\n")))))
            literals)
  (display (length literals))
  (display " cases\n"))

