;; Ports that hold a string in place of a buffer, so that their characters are never encoded.
;;
;; An input port turns into one on bytes when the reader, which scans bytes, first looks at it.

(define (make-string-port input? string)
  (let ((port (new-port input? #t #f #t #f #f #u8(0 0 0 0) string 0 0 0 0 0 0 0 0 #f 0 #f #f)))
    (if input?
        (set-port-read-string-limit! port (string-length string))
        (set-port-write-string-limit! port (string-length string)))
    port))

;;; Input

(define (open-input-string text)
  (check-string 'open-input-string text)
  (make-string-port #t (string-copy text)))

;; The next character if the port is open on a string that has one, and otherwise #f.
(define (string-char-ahead port)
  (and (port? port)
       (port-string port)
       (%fx< (port-position port) (port-read-string-limit port))
       (string-ref (port-string port) (port-position port))))

(define (take-substring! port string count)
  (let ((start (port-position port)))
    (advance! port count)
    (copy-range string start (%fx+ start count))))

(define (read-string-line port string)
  (if (string-char-ahead port)
      (let* ((start (port-position port))
             (end (%c-call "vv_string_line_end" (object int) int string start))
             (line (take-substring! port string (%fx- end start))))
        (when (eq? (string-char-ahead port) #\return) (advance! port 1))
        (when (eq? (string-char-ahead port) #\newline) (advance! port 1))
        line)
      (eof-object)))

(define (read-substring port string count)
  (let ((left (%fx- (string-length string) (port-position port))))
    (if (and (%fx= left 0) (%fx< 0 count))
        (eof-object)
        (take-substring! port string (if (%fx< count left) count left)))))

;; What has been consumed is encoded too, so that its lines count.
(define (switch-to-bytes! port string)
  (let ((bytes (string->utf8 string)))
    (set-port-position! port (encoded-size string 0 (port-position port)))
    (set-port-end! port (bytevector-length bytes))
    (set-port-buffer! port bytes)
    (set-port-string! port #f)
    (set-port-exhausted! port #t)
    (update-limits! port)))

;;; Output

(define (open-output-string)
  (make-string-port #f (%make-string 56)))

(define (get-output-string port)
  (if (and (output-port? port) (port-string port))
      (copy-range (port-string port) 0 (port-position port))
      (wrong-argument 'get-output-string "a string output port" port)))

;; Appends the character and returns #t, if the port is open on a string that takes it as it is.
(define (put-fitting-char port char)
  (let ((string (port-string port)) (index (port-position port)))
    (and string
         (%fx< index (port-write-string-limit port))
         (or (%fx< (char->integer char) 256) (not (%string-narrow? string)))
         (begin (%string-set! string index char)
                (advance! port 1)
                #t))))

(define (append-char! port string char)
  (unless (put-fitting-char port char)
    (%cold)
    (enlarge-string! port string 1 (%fx< (char->integer char) 256))
    (put-fitting-char port char)))

(define (append-range! port string text start end)
  (let* ((count (%fx- end start))
         (narrow? (and (%string-narrow? string) (fits-narrow? text start end)))
         (room (if (and (%fx<= (%fx+ (port-position port) count) (string-length string))
                        (eq? narrow? (%string-narrow? string)))
                   string
                   (begin (%cold) (enlarge-string! port string count narrow?)))))
    (move-characters! room (port-position port) text start count)
    (advance! port count)))

;; Gives the port a string with room for `count` more characters, and returns it.
(define (enlarge-string! port string count narrow?)
  (%never-inline)
  (let* ((used (port-position port))
         (larger (blank-string (%fx+ (%fx* used 2) (%fx+ count 56))
                               (and narrow? (%string-narrow? string)))))
    (move-characters! larger 0 string 0 used)
    (set-port-string! port larger)
    (set-port-write-string-limit! port (string-length larger))
    larger))
