;; Strings as C sees them: UTF-8 with a NUL at the end.

(define (terminated-utf8 string)
  (let* ((end (string-length string))
         (size (%c-call "vv_utf8_encoded_size" (object int int) int string 0 end))
         (bytes (%make-bytevector (%fx+ size 1))))
    (%c-call "vv_utf8_encode_string" (bytes int object int int) void bytes size string 0 end)
    (%bytes-u8-set! bytes size 0)
    bytes))

(define (string->c-text who string)
  (%never-inline)
  (let ((bytes (terminated-utf8 string)))
    (if (%fx= (%c-call "strlen" (bytes) int bytes) (%fx- (bytevector-length bytes) 1))
        bytes
        (wrong-c-argument who "a string with no NUL character" string))))

;; `text` is #f, or a bytevector that lasts only until C's next text.
(define (c-text->string who text)
  (%never-inline)
  (and text (utf8->string-for (%make-symbol who) text)))

;; If C has written to the bytes that stood for the string, each becomes one of its characters.
(define (copy-changes! string bytes)
  (%never-inline)
  (%changes-string)
  (let ((original (terminated-utf8 string)))
    (unless (%c-call "vv_buffers_agree" (object object) bool original bytes)
      (do ((i 0 (%fx+ i 1)))
          ((%fx= i (string-length string)))
        (%string-set! string i (%integer->char (bytevector-u8-ref bytes i)))))))
