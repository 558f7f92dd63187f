;; Reads the data that have no elements. Each procedure starts at the datum's first character.

;;; Numbers and symbols

(define (fold-if-asked port name)
  (if (port-folds-case? port)
      (begin (%cold) (string-foldcase name))
      name))

;; Most symbols have been seen before, and are found without making a string of the name.
(define (read-symbol port)
  (%never-inline)
  (let* ((size (span-end port 0 ascii-constituent?))
         (next (look port size))
         (start (port-position port))
         (known (and (or (not next) (ascii? next))
                     (not (port-folds-case? port))
                     (find-symbol (port-buffer port) start (%fx+ start size)))))
    (cond (known (advance! port size) known)
          (else (string->symbol (fold-if-asked port (take-token! port)))))))

;; For a token that starts with a digit, a sign or a dot.
(define (read-number-or-symbol port)
  (let ((size (token-end port 0)))
    (cond ((number-ahead port size) => (lambda (n) (advance! port size) n))
          ((and (%fx= size 1) (eq? (look port 0) #\.))
           (advance! port 1)
           (read-error port "a dot is out of place"))
          (else (read-symbol port)))))

;; The number that the next `size` bytes spell, or #f.
(define (number-ahead port size)
  (let ((start (port-position port)))
    (parse-number (port-buffer port) start (%fx+ start size) 10)))

;; A boolean, or a number with a prefix.
(define (read-hash-token port)
  (let* ((size (token-end port 0))
         (letter (and (%fx= size 2) (look port 1))))
    (cond ((or (eq? letter #\t) (eq? letter #\f)) (advance! port size) (eq? letter #\t))
          (else (%cold)
                (let* ((number (number-ahead port size)) (token (take-text! port size)))
                  (cond ((or (spells? token "#t") (spells? token "#true")) #t)
                        ((or (spells? token "#f") (spells? token "#false")) #f)
                        (else (or number (read-error port "unknown # syntax" token)))))))))

;;; Characters

(define (read-character port)
  (advance! port 2)
  (let* ((first (or (sequence-ahead port 0) (read-error port "the input ends after #\\")))
         (char (sequence-char first))
         (size (if (or (ascii-delimiter? char) (blank? char))
                   (sequence-size first)
                   (token-end port (sequence-size first)))))
    (cond ((eq? char #\return) (skip-line-ending! port) #\newline)
          ((%fx= size (sequence-size first))
           (advance! port size)
           char)
          (else (named-character port (take-text! port size))))))

;; They are read, and never written.
(define older-character-names '((#\newline . "linefeed") (#\null . "nul") (#\xc . "page")))

(define (named-character port name)
  (%cold)
  (let search ((entries character-names) (others older-character-names))
    (cond ((and (null? entries) (pair? others)) (search others '()))
          ((null? entries)
           (or (and (eq? (ascii-downcase (string-ref name 0)) #\x) (hexadecimal->char name 1))
               (read-error port "unknown character name" name)))
          ((spells? name (cdr (car entries))) (car (car entries)))
          (else (search (cdr entries) others)))))

(define (hexadecimal-digit char)
  (let ((code (char->integer (ascii-downcase char))))
    (cond ((%fx-index? (%fx- code 48) 10) (%fx- code 48))
          ((%fx-index? (%fx- code 97) 6) (%fx- code 87))
          (else #f))))

;; The character whose code is spelt from `start` to the end of the text, or #f if there is none.
(define (hexadecimal->char text start)
  (let loop ((i start) (code 0))
    (cond ((%fx< #x10ffff code) #f)
          ((%fx< i (string-length text))
           (let ((digit (hexadecimal-digit (string-ref text i))))
             (and digit (loop (%fx+ i 1) (%fx+ (%fx* code 16) digit)))))
          (else (and (%fx< start i)
                     (not (%fx-index? (%fx- code #xd800) #x800))
                     (%integer->char code))))))

;;; Strings, and symbols between bars

;; Text without escapes is a single run, and needs no port to gather it.
(define (read-delimited port delimiter)
  (advance! port 1)
  (let ((size (run-end port delimiter)))
    (if (eq? (look port size) delimiter)
        (let ((text (take-text! port size)))
          (advance! port 1)
          text)
        (gather-delimited port delimiter size (open-output-bytevector)))))

;; The port is at a run of `size` bytes.
(define (gather-delimited port delimiter size gathered)
  (put-bytes gathered (port-buffer port) (port-position port) (%fx+ (port-position port) size))
  (advance! port size)
  (let ((char (look port 0)))
    (cond ((not char) (read-error port "the input ends before the closing" delimiter))
          ((eq? char delimiter)
           (advance! port 1)
           (gathered-text gathered))
          (else
           (cond ((eq? char #\\) (read-escape port gathered))
                 (else (%cold) (skip-line-ending! port) (put-char gathered #\newline)))
           (gather-delimited port delimiter (run-end port delimiter) gathered)))))

;; The offset of the first character that does not stand for itself.
(define (run-end port delimiter)
  (%never-inline)
  (span-end port 0
            (lambda (char) (not (or (eq? char delimiter) (eq? char #\\) (eq? char #\return))))))

(define (read-escape port gathered)
  (advance! port 1)
  (let ((char (look port 0)))
    (case char
      ((#f) (read-error port "the input ends after a backslash"))
      ((#\x #\X) (put-char gathered (read-hexadecimal-escape port)))
      ((#\space #\tab #\newline #\return) (skip-line-continuation! port))
      ((#\" #\| #\\) (advance! port 1) (put-char gathered char))
      (else (put-char gathered (mnemonic-character port (read-char port)))))))

(define (mnemonic-character port letter)
  (let search ((entries mnemonic-escapes))
    (cond ((null? entries) (read-error port "unknown escape after a backslash:" letter))
          ((eq? letter (cdr (car entries))) (car (car entries)))
          (else (search (cdr entries))))))

(define (read-hexadecimal-escape port)
  (%cold)
  (let ((text (take-text! port (span-end port 1 hexadecimal-digit))))
    (unless (eq? (look port 0) #\;)
      (read-error port "a \\x escape lacks its semicolon"))
    (advance! port 1)
    (or (hexadecimal->char text 1) (read-error port "an escape names no character:" text))))

(define (skip-line-continuation! port)
  (define (intraline-blank? char)
    (or (eq? char #\space) (eq? char #\tab)))
  (%cold)
  (unless (line-ending? (skip-while! port intraline-blank?))
    (read-error port "a backslash and a space are not at the end of a line"))
  (skip-line-ending! port)
  (skip-while! port intraline-blank?))
