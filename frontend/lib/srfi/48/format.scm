;; Interprets a format string. Nothing is written unless the whole of it is right.
;;
;; No test of an argument decides which directive comes next, so where the template is a constant,
;; partial evaluation leaves only the writes.

(define (format destination . arguments)
  (cond ((string? destination) (format-to #f destination arguments))
        ((null? arguments) (wrong-argument 'format "a format string" destination))
        (else (format-to (if (eq? destination #t) (current-output-port) destination)
                         (car arguments)
                         (cdr arguments)))))

;; The destination is a port, or #f for a string.
(define (format-to destination template arguments)
  (unless (or (not destination) (output-port? destination))
    (wrong-argument 'format "an output port or a boolean" destination))
  (check-string 'format template)
  (let* ((direct? (and destination (plain? template arguments)))
         (port (if direct? destination (open-output-string))))
    (write-template template arguments port)
    (cond ((not destination) (get-output-string port))
          ((not direct?) (write-string (get-output-string port) destination)))))

;; Whether the template is right for its arguments, and has no directive that looks at the text
;; before it or that takes work to check.
(define (plain? template arguments)
  (let loop ((start 0) (arguments arguments) (suitable? #t))
    (let ((next (+ (find-tilde template start) 1)))
      (cond ((>= next (string-length template))
             (and (> next (string-length template)) (null? arguments) suitable?))
            ((fixed-character (letter-at template next)) (loop (+ next 1) arguments suitable?))
            ((null? arguments) #f)
            (else
             (loop (+ next 1)
                   (cdr arguments)
                   (and suitable? (suits? (letter-at template next) (car arguments)))))))))

(define (suits? letter argument)
  (case letter
    ((#\a #\s #\w) #t)
    ((#\c) (char? argument))
    (else (and (radix-of letter) (number? argument)))))

(define (write-template template arguments port)
  (let loop ((start 0) (arguments arguments))
    (let ((tilde (find-tilde template start)))
      (when (< start tilde)
        (write-string template port start tilde))
      (cond ((< tilde (string-length template))
             (let ((end (directive-end template tilde)))
               (loop end (obey template tilde end arguments port))))
            ((pair? arguments) (raise-error 'format "too many arguments for" template))))))

(define (find-tilde template start)
  (skip-while (lambda (char) (not (eqv? char #\~))) template start))

(define (directive-end template tilde)
  (let ((last (skip-while parameter-char? template (+ tilde 1))))
    (if (< last (string-length template))
        (+ last 1)
        (raise-error 'format "the format string ends inside a directive:" template))))

(define (skip-while test? text start)
  (do ((i start (+ i 1)))
      ((not (and (< i (string-length text)) (test? (string-ref text i)))) i)))

(define (parameter-char? char)
  (or (<= (char->integer #\0) (char->integer char) (char->integer #\9)) (eqv? char #\,)))

(define (letter-at template index)
  (char-downcase (string-ref template index)))

(define (fixed-character letter)
  (case letter ((#\~) #\~) ((#\t) #\tab) ((#\_) #\space) ((#\%) #\newline) (else #f)))

(define (radix-of letter)
  (case letter ((#\d) 10) ((#\x) 16) ((#\o) 8) ((#\b) 2) (else #f)))

;; Writes the directive from `start` to `end`, and returns the arguments that it leaves.
(define (obey template start end arguments port)
  (let* ((last (letter-at template (- end 1)))
         (letter (and (or (eqv? last #\f) (= end (+ start 2))) last)))
    (cond ((fixed-character letter) (write-char (fixed-character letter) port) arguments)
          ((eqv? letter #\&) (start-line port) arguments)
          ((eqv? letter #\h) (write-string help-text port) arguments)
          ((not (takes-argument? letter))
           (raise-error 'format "unknown directive" (substring template start end)))
          ((or (null? arguments) (and (nests? letter) (null? (cdr arguments))))
           (raise-error 'format "no argument for" (substring template start end)))
          ((nests? letter)
           (check-argument 'format list? "a list of arguments" (cadr arguments))
           (check-string 'format (car arguments))
           (write-template (car arguments) (cadr arguments) port)
           (cddr arguments))
          ((eqv? letter #\f)
           (write-string (fixed-text (substring template start end) (car arguments)) port)
           (cdr arguments))
          (else (write-argument letter (car arguments) port) (cdr arguments)))))

(define (takes-argument? letter)
  (case letter ((#\a #\s #\w #\y #\c #\f) #t) (else (or (nests? letter) (radix-of letter)))))

(define (nests? letter)
  (or (eqv? letter #\?) (eqv? letter #\k)))

(define (write-argument letter argument port)
  (case letter
    ((#\a) (display argument port))
    ((#\s) (write argument port))
    ((#\w) (write-shared argument port))
    ((#\y) (pretty-print argument port))
    ((#\c) (check-char 'format argument) (write-char argument port))
    (else (check-argument 'format number? "a number" argument)
          (if (eqv? letter #\d)
              (display argument port)
              (write-string (number->string argument (radix-of letter)) port)))))

;; The port holds just what this call has written.
(define (start-line port)
  (let* ((text (get-output-string port))
         (size (string-length text)))
    (unless (and (> size 0) (eqv? (string-ref text (- size 1)) #\newline))
      (newline port))))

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
