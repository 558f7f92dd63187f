;; The external representation of everything that has no elements.

(define longest-brief-text 1000)

(define (put-atom port atom readable? brief?)
  (cond ((string? atom) (put-text port atom (and readable? #\") brief?))
        ((and (%fixnum? atom) (put-decimal-quickly port atom)))
        ((number? atom) (put-text port (number->string atom) #f brief?))
        ((symbol? atom)
         (let ((name (%symbol->string atom)))
           (put-text port name (and readable? (not (identifier? name)) #\|) brief?)))
        ((char? atom) (if readable? (put-char-literal port atom) (put-char port atom)))
        ((%record? atom) (put-record port atom))
        (else
         (put-string port (cond ((null? atom) "()")
                                ((eq? atom #t) "#t")
                                ((not atom) "#f")
                                ((eof-object? atom) "#<eof>")
                                ((procedure? atom) "#<procedure>")
                                ((%values? atom) "#<values>")
                                (else "#<unspecified>"))))))

;; A type named <point> gives #<point>, as does one named point.
(define (put-record port record)
  (let* ((name (%c-call "vv_record_name" (object) bytevector record))
         (size (bytevector-length name))
         (margin (if (and (%fx< 2 size)
                          (%fx= (bytevector-u8-ref name 0) (char->integer #\<))
                          (%fx= (bytevector-u8-ref name (%fx- size 1)) (char->integer #\>)))
                     1
                     0)))
    (put-string port "#<")
    (put-string port (decode-replacing name margin (%fx- size margin)))
    (when (and (port? record) (port-name record))
      (put-char port #\space)
      (put-string port (port-name record)))
    (put-char port #\>)))

;;; Text

;; Puts the text as it is, or else escaped between two of `delimiter`.
(define (put-text port text delimiter brief?)
  (let* ((cut? (and brief? (%fx< longest-brief-text (string-length text))))
         (end (if cut? longest-brief-text (string-length text))))
    (cond (delimiter
           (put-char port delimiter)
           (put-escaping port text end delimiter)
           (put-char port delimiter))
          (else (put-substring port text 0 end)))
    (when cut?
      (put-string port "..."))))

(define (put-escaping port text end delimiter)
  (let loop ((start 0) (i 0))
    (cond ((%fx= i end) (put-substring port text start end))
          ((stands-for-itself? (string-ref text i) delimiter) (loop start (%fx+ i 1)))
          (else (put-substring port text start i)
                (put-escape port (string-ref text i) delimiter)
                (loop (%fx+ i 1) (%fx+ i 1))))))

(define (graphic? char)
  (let ((code (char->integer char)))
    (if (%fx< code #xa0)
        (and (%fx< 32 code) (%fx< code 127))
        (not (blank? char)))))

(define (stands-for-itself? char delimiter)
  (and (or (graphic? char) (eq? char #\space))
       (not (or (eq? char delimiter) (eq? char #\\)))))

(define (put-escape port char delimiter)
  (put-char port #\\)
  (cond ((or (eq? char delimiter) (eq? char #\\)) (put-char port char))
        ((assq char mnemonic-escapes) => (lambda (entry) (put-char port (cdr entry))))
        (else
         (put-char port #\x)
         (put-hexadecimal port (char->integer char))
         (put-char port #\;))))

(define (put-char-literal port char)
  (put-string port "#\\")
  (cond ((graphic? char) (put-char port char))
        ((assq char character-names) => (lambda (entry) (put-string port (cdr entry))))
        (else
         (put-char port #\x)
         (put-hexadecimal port (char->integer char)))))

(define (put-hexadecimal port code)
  (put-string port (number->string code 16)))

;;; Identifiers: the grammar of R7RS 7.1.1. Any other symbol is written between bars.

(define (identifier? name)
  (let ((size (string-length name)))
    (define (holds-at? i test?)
      (and (%fx< i size) (test? (string-ref name i))))
    (define (dot-and-more-at? i)
      (and (holds-at? i dot?)
           (or (holds-at? (%fx+ i 1) dot?) (holds-at? (%fx+ i 1) sign-subsequent?))))
    (and (or (holds-at? 0 initial?)
             (dot-and-more-at? 0)
             (and (holds-at? 0 sign?)
                  (or (%fx= size 1) (holds-at? 1 sign-subsequent?) (dot-and-more-at? 1))
                  (not (signed-number-like? name))))
         (let loop ((i 1))
           (or (%fx= i size)
               (and (subsequent? (string-ref name i)) (loop (%fx+ i 1))))))))

(define (dot? char) (eq? char #\.))
(define (sign? char) (or (eq? char #\+) (eq? char #\-)))
(define (sign-subsequent? char) (or (initial? char) (sign? char)))

(define (subsequent? char)
  (and (graphic? char)
       (case char
         ((#\( #\) #\[ #\] #\{ #\} #\" #\' #\` #\, #\; #\# #\| #\\) #f)
         (else #t))))

(define (initial? char)
  (and (subsequent? char)
       (not (or (dot? char) (sign? char) (%fx-index? (%fx- (char->integer char) 48) 10)))))

;; The numbers that fit the grammar of identifiers: +i, and those that start like +inf.0 or +nan.0.
(define (signed-number-like? name)
  (if (%fx= (string-length name) 2)
      (follows-sign? "i" name)
      (or (follows-sign? "inf.0" name) (follows-sign? "nan.0" name))))

(define (follows-sign? word name)
  (and (%fx< (string-length word) (string-length name))
       (let loop ((i 0))
         (or (%fx= i (string-length word))
             (and (eq? (string-ref word i) (ascii-downcase (string-ref name (%fx+ i 1))))
                  (loop (%fx+ i 1)))))))
