;; Stalin's `write` and `display`, for a program that gives them methods for its structures.
(define-library (vivace internal stalin methods)
  (import (vivace internal syntax)
          (only (scheme base) current-output-port not port? write-string)
          (prefix (only (scheme write) display write) standard-)
          (only (vivace foreign) pointer?)
          (only (vivace internal arguments) check-procedure)
          (only (vivace internal ports) define-with-port)
          (only (vivace internal write) cyclic?))
  (export define-display-method define-write-method display write %display %write)
  (begin
    ;; Pairs of a predicate and a procedure of a structure and a port, the latest first.
    (define write-methods '())
    (define display-methods '())

    (define (add-method who applies? method methods)
      (check-procedure who applies?)
      (check-procedure who method)
      (cons (cons applies? method) methods))

    (define (define-write-method applies? method)
      (set! write-methods (add-method 'define-write-method applies? method write-methods)))

    (define (define-display-method applies? method)
      (set! display-methods (add-method 'define-display-method applies? method display-methods)))

    (define-with-port (write datum (port current-output-port)) (%write datum port as-is))
    (define-with-port (display datum (port current-output-port)) (%display datum port as-is))

    (define (as-is datum) datum)

    ;; These print each part of the datum as what `stand-in` makes of it.
    (define (%write datum port stand-in) (print datum port stand-in write-methods standard-write))

    (define (%display datum port stand-in)
      (print datum port stand-in display-methods standard-display))

    (define (print datum port stand-in methods print-plainly)
      (define (print-part part)
        (let ((part (stand-in part)))
          (cond ((pair? part) (write-string "(" port) (print-list part))
                ((vector? part) (write-string "#(" port) (print-vector part))
                ((and (structure? part) (find-method part methods))
                 => (lambda (method) (method part port)))
                (else (print-plainly part port)))))

      (define (print-list pair)
        (print-part (car pair))
        (let ((rest (cdr pair)))
          (cond ((null? rest) (write-string ")" port))
                ((pair? rest) (write-string " " port) (print-list rest))
                (else (write-string " . " port) (print-part rest) (write-string ")" port)))))

      (define (print-vector vector)
        (do ((index 0 (%fx+ index 1)))
            ((%fx= index (vector-length vector)) (write-string ")" port))
          (unless (%fx= index 0) (write-string " " port))
          (print-part (vector-ref vector index))))

      (if (cyclic? datum) (print-plainly datum port) (print-part datum))
      ;; What a method returns must not become the exit status.
      (if #f #f))

    (define (structure? object)
      (and (%record? object) (not (port? object)) (not (pointer? object))))

    (define (find-method structure methods)
      (cond ((null? methods) #f)
            (((car (car methods)) structure) (cdr (car methods)))
            (else (find-method structure (cdr methods)))))))
