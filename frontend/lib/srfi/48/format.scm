;; Interprets a format string. Nothing is written unless the whole of it is right.

(define (format destination . arguments)
  (cond ((string? destination) (fill-template destination arguments))
        ((null? arguments) (wrong-argument 'format "a format string" destination))
        (else
         (let ((text (fill-template (car arguments) (cdr arguments))))
           (cond ((not destination) text)
                 ((eq? destination #t) (write-string text))
                 ((output-port? destination) (write-string text destination))
                 (else (wrong-argument 'format "an output port or a boolean" destination)))))))

(define (fill-template template arguments)
  (apply string-append (reverse (expand-template template arguments '()))))

;; Adds the template's pieces of text to `pieces`, which are in reverse order and never empty.
(define (expand-template template arguments pieces)
  (check-string 'format template)
  (let loop ((start 0) (arguments arguments) (pieces pieces))
    (let* ((tilde (skip-while (lambda (char) (not (char=? char #\~))) template start))
           (pieces (add-piece (substring template start tilde) pieces)))
      (if (< tilde (string-length template))
          (let ((end (+ (skip-while parameter-char? template (+ tilde 1)) 1)))
            (when (> end (string-length template))
              (raise-error 'format "the format string ends inside a directive:" template))
            (let-values (((arguments pieces)
                          (obey (substring template tilde end) arguments pieces)))
              (loop end arguments pieces)))
          (if (null? arguments)
              pieces
              (raise-error 'format "too many arguments for" template))))))

(define (add-piece piece pieces)
  (if (string=? piece "") pieces (cons piece pieces)))

(define (skip-while test? text start)
  (do ((i start (+ i 1)))
      ((not (and (< i (string-length text)) (test? (string-ref text i)))) i)))

(define (parameter-char? char)
  (or (char<=? #\0 char #\9) (char=? char #\,)))

(define (last-char text)
  (string-ref text (- (string-length text) 1)))

;; Returns the arguments that the directive leaves, and the pieces with its text added.
(define (obey directive arguments pieces)
  (define letter (char-downcase (last-char directive)))
  (define (first-of arguments)
    (if (pair? arguments) (car arguments) (raise-error 'format "no argument for" directive)))
  (define (constant text)
    (values arguments (add-piece text pieces)))
  (define (converted convert)
    (let ((text (convert (first-of arguments))))
      (values (cdr arguments) (add-piece text pieces))))
  (define (in-radix radix)
    (converted (lambda (z)
                 (check-argument 'format number? "a number" z)
                 (number->string z radix))))
  (case (and (or (char=? letter #\f) (= (string-length directive) 2)) letter)
    ((#\a) (converted (lambda (x) (printed display x))))
    ((#\s) (converted (lambda (x) (printed write x))))
    ((#\w) (converted (lambda (x) (printed write-shared x))))
    ((#\y) (converted (lambda (x) (printed pretty-print x))))
    ((#\c) (converted (lambda (char) (check-char 'format char) (string char))))
    ((#\f) (converted (lambda (x) (fixed-text directive x))))
    ((#\d) (in-radix 10))
    ((#\x) (in-radix 16))
    ((#\o) (in-radix 8))
    ((#\b) (in-radix 2))
    ((#\? #\k)
     (let* ((template (first-of arguments))
            (inner (first-of (cdr arguments))))
       (check-argument 'format list? "a list of arguments" inner)
       (values (cddr arguments) (expand-template template inner pieces))))
    ((#\~) (constant "~"))
    ((#\t) (constant "\t"))
    ((#\_) (constant " "))
    ((#\%) (constant "\n"))
    ((#\&) (constant (if (and (pair? pieces) (char=? (last-char (car pieces)) #\newline)) "" "\n")))
    ((#\h) (constant help-text))
    (else (raise-error 'format "unknown directive" directive))))

(define (printed print datum)
  (let ((port (open-output-string)))
    (print datum port)
    (get-output-string port)))

(define help-text
  "(format [DESTINATION] TEMPLATE ARGUMENT ...)
DESTINATION is a port, #t for the current output port, or #f for a string. Text is Unicode.
~a     the argument, as by display
~s     the argument, as by write
~w     the argument, as by write-shared
~y     the argument, written over several indented lines if it is long
~c     a character
~d     a number in decimal
~x     a number in hexadecimal
~o     a number in octal
~b     a number in binary
~w,df  a number with d decimal places, or a string, padded on the left to width w
~?     a template and a list of its arguments
~k     the same as ~?
~~     a tilde
~t     a tab
~_     a space
~%     a newline
~&     a newline, unless this call has just written one
~h     this text
")
