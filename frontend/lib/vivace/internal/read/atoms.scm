;; Reads the data that have no elements. Each procedure starts at the datum's first character.

;;; Numbers and symbols

(define (fold-if-asked port name)
  (if (port-folds-case? port)
      (begin (%cold) (string-foldcase name))
      name))

(define (read-symbol port)
  (string->symbol (fold-if-asked port (take-token! port))))

;; For a token that starts with a digit, a sign or a dot.
(define (read-number-or-symbol port)
  (let ((size (token-end port 0)))
    (cond ((small-integer port size) => (lambda (n) (advance! port size) n))
          (else
           (let ((token (take-text! port size)))
             (cond ((string->number token))
                   ((spells? token ".") (read-error port "a dot is out of place"))
                   (else (string->symbol (fold-if-asked port token)))))))))

(define (digit-at port offset)
  (let ((digit (%fx- (byte-ahead port offset) (char->integer #\0))))
    (and (%fx-index? digit 10) digit)))

;; The value of the next `size` bytes if they are a few digits, maybe after a minus; otherwise #f.
(define (small-integer port size)
  (let* ((negative? (eq? (look port 0) #\-))
         (start (if negative? 1 0))
         (most-digits (if (%fx< (%fixnum-bits) 61) 8 18)))
    (and (%fx-index? (%fx- size (%fx+ start 1)) most-digits)
         (let loop ((offset start) (n 0))
           (cond ((%fx= offset size) (if negative? (%fx- 0 n) n))
                 ((digit-at port offset)
                  => (lambda (digit) (loop (%fx+ offset 1) (%fx+ (%fx* n 10) digit))))
                 (else #f))))))

;; A boolean, or a number with a prefix.
(define (read-hash-token port)
  (let ((token (take-token! port)))
    (cond ((or (spells? token "#t") (spells? token "#true")) #t)
          ((or (spells? token "#f") (spells? token "#false")) #f)
          ((string->number token))
          (else (read-error port "unknown # syntax" token)))))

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
  (let search ((entries (append character-names older-character-names)))
    (cond ((null? entries)
           (or (and (eq? (ascii-downcase (string-ref name 0)) #\x) (hexadecimal->char name 1))
               (read-error port "unknown character name" name)))
          ((spells? name (cdr (car entries))) (car (car entries)))
          (else (search (cdr entries))))))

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
  (let gather ((gathered #f))
    (let* ((run (take-text! port (run-end port delimiter)))
           (char (look port 0)))
      (cond ((not char) (read-error port "the input ends before the closing" delimiter))
            ((eq? char delimiter)
             (advance! port 1)
             (cond (gathered (put-string gathered run) (get-output-string gathered))
                   (else run)))
            (else
             (let ((gathered (or gathered (open-output-string))))
               (put-string gathered run)
               (cond ((eq? char #\\) (read-escape port gathered))
                     (else (skip-line-ending! port) (put-char gathered #\newline)))
               (gather gathered)))))))

;; The offset of the first character that does not stand for itself.
(define (run-end port delimiter)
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
  (let ((text (take-text! port (span-end port 1 hexadecimal-digit))))
    (unless (eq? (look port 0) #\;)
      (read-error port "a \\x escape lacks its semicolon"))
    (advance! port 1)
    (or (hexadecimal->char text 1) (read-error port "an escape names no character:" text))))

(define (skip-line-continuation! port)
  (define (intraline-blank? char)
    (or (eq? char #\space) (eq? char #\tab)))
  (unless (line-ending? (skip-while! port intraline-blank?))
    (read-error port "a backslash and a space are not at the end of a line"))
  (skip-line-ending! port)
  (skip-while! port intraline-blank?))
