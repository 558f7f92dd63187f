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

;; The input has the text of each literal.
(define (check-all literals)
  (for-each (lambda (literal)
              (let* ((text (utf8->string (read)))
                     (expected (written literal))
                     (actual (written (read-all text))))
                (unless (or (eq? literal 'suspect) (string=? expected actual))
                  (write text)
                  (for-each display (list " compiles to " expected " but reads as " actual "\n")))))
            literals)
  (display (length literals))
  (display " cases\n"))

