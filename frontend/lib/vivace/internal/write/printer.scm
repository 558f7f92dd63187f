;; Walks a datum and puts its external representation.

(define-with-port (write datum (port current-output-port))
  (check-textual-output 'write port)
  (print-all datum port #t (cycle-labels datum)))

(define-with-port (write-shared datum (port current-output-port))
  (check-textual-output 'write-shared port)
  (print-all datum port #t (sharing-labels datum)))

(define-with-port (write-simple datum (port current-output-port))
  (check-textual-output 'write-simple port)
  (print-all datum port #t #f))

(define-with-port (display datum (port current-output-port))
  (display-on datum port))

(define (display-on datum port)
  (%never-inline)
  (check-textual-output 'display port)
  (cond ((string? datum)
         (put-string port datum)
         (finish-output port))
        (else (print-all datum port #f (cycle-labels datum)))))

(define (print-all datum port readable? labels)
  (print datum (make-printer port readable? labels 0 #f))
  (finish-output port))

;; A brief printer ends on any datum, without the cost in code of looking for cycles.
(define (put-briefly port datum readable?)
  (print datum (make-printer port readable? #f 0 60)))

(define-record-type printer
  (make-printer port readable? labels next-label budget)
  printer?
  (port printer-port)
  ;; True for `write`, false for `display`.
  (readable? printer-readable?)
  ;; #f, or a table that maps an object to `wanted` until it is printed, and then to its label.
  (labels printer-labels)
  (next-label printer-next-label set-printer-next-label!)
  ;; How many more elements a brief printer shows; #f for any other.
  (budget printer-budget set-printer-budget!))

;; Accounts for one element, or returns #f if the printer is to show no more.
(define (spend! printer)
  (let ((budget (printer-budget printer)))
    (or (not budget)
        (begin
          (set-printer-budget! printer (%fx- budget 1))
          (%fx< 0 budget)))))

(define (print datum printer)
  (let ((label (label-of datum printer))
        (port (printer-port printer)))
    (cond ((not label) (print-unlabelled datum printer))
          ((%fixnum? label) (put-label port label #\#))
          (else
           (let ((label (printer-next-label printer)))
             (set-printer-next-label! printer (%fx+ label 1))
             (identity-table-set! (printer-labels printer) datum label)
             (put-label port label #\=)
             (print-unlabelled datum printer))))))

(define (label-of datum printer)
  (let ((labels (printer-labels printer)))
    (and labels (shareable? datum) (identity-table-ref labels datum #f))))

(define (put-label port label suffix)
  (put-char port #\#)
  (put-string port (number->string label))
  (put-char port suffix))

(define (print-unlabelled datum printer)
  (let ((port (printer-port printer)))
    (cond ((pair? datum)
           (put-char port #\()
           (print-list datum printer)
           (put-char port #\)))
          ((vector? datum)
           (print-indexed "#(" (vector-length datum) (lambda (i) (vector-ref datum i)) printer))
          ((bytevector? datum)
           (print-indexed "#u8(" (bytevector-length datum) (lambda (i) (bytevector-u8-ref datum i))
                          printer))
          ((array-record? datum) (print-array datum printer))
          ((error-object? datum)
           (put-string port "#<error ")
           (print-list (error-parts datum) printer)
           (put-char port #\>))
          (else
           (put-atom port datum (printer-readable? printer) (and (printer-budget printer) #t))))))

;; As #f64(1.0 2.0), or with a rank other than one, as #2f64((1.0) (2.0)).
(define (print-array array printer)
  (let ((port (printer-port printer)))
    (put-char port #\#)
    (when (grid? array)
      (print (length (grid-dimensions array)) printer))
    (print (array-record-tag array) printer)
    (when (and (grid? array) (null? (grid-dimensions array)))
      (put-char port #\space))
    (print (array-record->list array) printer)))

(define (error-parts error)
  (cons (error-object-message error) (error-object-irritants error)))

;; Prints an element, or an ellipsis in place of it and of those that follow. Returns which it did.
(define (print-element datum printer)
  (cond ((spend! printer) (print datum printer) #t)
        (else (put-string (printer-port printer) "...") #f)))

(define (print-list pair printer)
  (let ((port (printer-port printer)))
    (let loop ((pair pair))
      (when (print-element (car pair) printer)
        (let ((rest (cdr pair)))
          (cond ((and (pair? rest) (not (label-of rest printer)))
                 (put-char port #\space)
                 (loop rest))
                ((not (null? rest))
                 (put-string port " . ")
                 (print-element rest printer))))))))

(define (print-indexed opening size element printer)
  (let ((port (printer-port printer)))
    (put-string port opening)
    (let loop ((i 0))
      (when (%fx< i size)
        (when (%fx< 0 i)
          (put-char port #\space))
        (when (print-element (element i) printer)
          (loop (%fx+ i 1)))))
    (put-char port #\))))
