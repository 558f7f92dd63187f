;; Ports on strings.
;;
;; Narrow text is buffered as UTF-8, as in any other port. A port that is given a larger character
;; becomes wide: it holds a wide string, so that its characters are never encoded.

(define (hold-string! port string)
  (set-port-string! port string)
  (set-port-buffer! port (%string-codes string))
  (update-limits! port))

;;; Input

(define (open-input-string text)
  (check-string 'open-input-string text)
  (if (fits-narrow? text 0 (string-length text))
      (make-port #t 'text #f #f (string->utf8 text) #f)
      (let ((port (make-port #t 'text #f #f #u8() #f)))
        (hold-string! port (string-copy text))
        port)))

;; The next character if the port is open and wide and has one, and otherwise #f.
(define (wide-char-ahead port)
  (and (port? port)
       (%fx< (port-position port) (port-read-code-limit port))
       (%integer->char (%bytes-u32-ref (port-buffer port) (%fx* (port-position port) 4)))))

(define (take-substring! port string count)
  (let ((start (port-position port)))
    (advance! port count)
    (copy-range string start (%fx+ start count))))

(define (read-wide-line port string)
  (if (wide-char-ahead port)
      (let* ((start (port-position port))
             (end (%c-call "vv_codes_line_end" (bytes int int) int
                           (port-buffer port) start (string-length string)))
             (line (take-substring! port string (%fx- end start))))
        (when (eq? (wide-char-ahead port) #\return) (advance! port 1))
        (when (eq? (wide-char-ahead port) #\newline) (advance! port 1))
        line)
      (eof-object)))

(define (read-wide-string port string count)
  (let ((left (%fx- (string-length string) (port-position port))))
    (if (and (%fx= left 0) (%fx< 0 count))
        (eof-object)
        (take-substring! port string (if (%fx< count left) count left)))))

;; For the reader, which scans bytes. What was consumed is encoded too, so that its lines count.
(define (make-narrow! port)
  (let ((string (port-string port)))
    (when string
      (%cold)
      (let ((bytes (string->utf8 string)))
        (set-port-position! port (encoded-size string 0 (port-position port)))
        (set-port-end! port (bytevector-length bytes))
        (set-port-buffer! port bytes)
        (set-port-string! port #f)
        (update-limits! port)))))

;;; Output

(define (open-output-string)
  (open-memory-output 'text))

(define (string-output? port)
  (and (port-textual? port) (not (port-descriptor port))))

(define (get-output-string port)
  (unless (and (output-port? port) (string-output? port))
    (wrong-argument 'get-output-string "a string output port" port))
  (gathered-text port))

(define (gathered-text port)
  (if (port-string port)
      (copy-range (port-string port) 0 (port-position port))
      (decode-text (port-buffer port) output-start (buffer-fill (port-buffer port)))))

;; Appends the character and returns #t, if the port is open and wide and has room.
(define (put-wide-char port char)
  (let ((index (port-position port)))
    (and (%fx< index (port-write-code-limit port))
         (begin (%bytes-u32-set! (port-buffer port) (%fx* index 4) (char->integer char))
                (advance! port 1)
                #t))))

(define (put-wide-range port text start end)
  (let ((count (%fx- end start)))
    (unless (%fx< count (%fx- (port-write-code-limit port) (port-position port)))
      (%cold)
      (make-wide-room! port count))
    (move-characters! (port-string port) (port-position port) text start count)
    (advance! port count)))

;; Makes the port wide, with room for `count` more characters.
(define (make-wide-room! port count)
  (%never-inline)
  (let* ((text (or (port-string port) (gathered-text port)))
         (used (if (port-string port) (port-position port) (string-length text)))
         (larger (blank-string (%fx+ (%fx* used 2) (%fx+ count memory-buffer-size)) #f)))
    (move-characters! larger 0 text 0 used)
    (set-port-position! port used)
    (hold-string! port larger)))
