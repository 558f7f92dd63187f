;; The directive ~Y. A list that is too long for its line has its elements one below another.

(define line-width 79)

(define (pretty-print datum port)
  (if (cyclic? datum)
      (write datum port)
      (print-from-column datum 0 port))
  (newline port))

(define (print-from-column datum column port)
  (let ((flat (printed write datum)))
    (cond ((or (not (pair? datum))
               (not (list? datum))
               (<= (+ column (string-length flat)) line-width)
               (>= column line-width))
           (write-string flat port))
          (else
           (write-char #\( port)
           (print-from-column (car datum) (+ column 1) port)
           (let ((indent (+ column (if (symbol? (car datum)) 2 1))))
             (for-each (lambda (element)
                         (newline port)
                         (write-string (make-string indent #\space) port)
                         (print-from-column element indent port))
                       (cdr datum)))
           (write-char #\) port)))))

(define (printed print datum)
  (let ((port (open-output-string)))
    (print datum port)
    (get-output-string port)))
