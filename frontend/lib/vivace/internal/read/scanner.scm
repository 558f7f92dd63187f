;; Finds the extent of tokens and comments, looking at the bytes in the port's buffer.

;; A message must be narrow, so it leaves out a file name that is not.
(define (read-error port cause . irritants)
  (%cold)
  (let ((line (number->string (port-line port))))
    (apply raise-read-error 'read
           (if (and (port-name port) (%string-narrow? (port-name port)))
               (string-append (port-name port) ":" line ": " cause)
               (string-append "line " line ": " cause))
           irritants)))

;; The byte at `offset` as a character, which is the true one if it is ASCII, or #f at the end.
(define (look port offset)
  (let ((byte (byte-ahead port offset)))
    (and (%fx<= 0 byte) (%integer->char byte))))

(define (ascii? char)
  (%fx< (char->integer char) 128))

(define (ascii-digit? char)
  (%fx-index? (%fx- (char->integer char) (char->integer #\0)) 10))

(define (ascii-blank? char)
  (case char
    ((#\space #\newline #\tab #\return #\xb #\xc) #t)
    (else #f)))

(define (ascii-delimiter? char)
  (case char
    ((#\( #\) #\[ #\] #\" #\; #\|) #t)
    (else (ascii-blank? char))))

(define (ascii-constituent? char)
  (and (ascii? char) (not (ascii-delimiter? char))))

;; The offset of the first delimiter from `offset` on, or that of the end of the input.
(define (token-end port offset)
  (let* ((end (span-end port offset ascii-constituent?))
         (char (look port end)))
    (if (and char (not (ascii? char)))
        (begin (%cold) (wide-token-end port end))
        end)))

;; The character at `offset` is not ASCII.
(define (wide-token-end port offset)
  (let ((sequence (sequence-ahead port offset)))
    (if (blank? (sequence-char sequence))
        offset
        (token-end port (%fx+ offset (sequence-size sequence))))))

(define (take-token! port)
  (take-text! port (token-end port 0)))

;; Consumes characters while `test?` holds, and returns the next as `look` would.
(define (skip-while! port test?)
  (advance! port (span-end port 0 test?))
  (look port 0))

(define (line-ending? char)
  (or (eq? char #\newline) (eq? char #\return)))

(define (skip-line-comment! port)
  (skip-while! port (lambda (char) (not (line-ending? char)))))

(define (skip-block-comment! port)
  (define (at? first second)
    (and (eq? (look port 0) first) (eq? (look port 1) second)))
  (%cold)
  (advance! port 2)
  (let skip ((depth 1))
    (cond ((%fx= depth 0))
          ((at? #\| #\#) (advance! port 2) (skip (%fx- depth 1)))
          ((at? #\# #\|) (advance! port 2) (skip (%fx+ depth 1)))
          ((look port 0) (advance! port 1) (skip depth))
          (else (read-error port "the input ends inside a #| comment")))))

;; Consumes a character that is not ASCII if it is blank, and says whether it was.
(define (skip-wide-blank! port)
  (let ((sequence (sequence-ahead port 0)))
    (and (blank? (sequence-char sequence))
         (begin (advance! port (sequence-size sequence)) #t))))

;; Consumes what follows #!, which is a directive or the first line of a script.
(define (obey-directive! port)
  (%cold)
  (if (memq (look port 2) '(#\/ #\space))
      (skip-line-comment! port)
      (let ((token (take-token! port)))
        (cond ((spells? token "#!fold-case") (set-port-folds-case! port #t))
              ((spells? token "#!no-fold-case") (set-port-folds-case! port #f))
              ((spells? token "#!r7rs"))
              (else (read-error port "unknown directive" token))))))

;; Whether the token is `word`, which is in lower case, in either case.
(define (spells? token word)
  (and (%fx= (string-length token) (string-length word))
       (let loop ((i 0))
         (or (%fx= i (string-length word))
             (and (eq? (ascii-downcase (string-ref token i)) (string-ref word i))
                  (loop (%fx+ i 1)))))))
