;; Appending to an open output port. An operation puts its pieces, then calls `finish-output`.
;;
;; The first four bytes of the buffer hold its fill, the offset of the first free byte. A file's
;; buffer belongs to runtime-c/c/io/output.c, which can thus write it out without the port.

(define output-start 4)

(define (buffer-fill buffer) (%bytes-u32-ref buffer 0))
(define (set-buffer-fill! buffer fill) (%bytes-u32-set! buffer 0 fill))

;; Appends the byte and returns #t, unless the fill has reached `limit`.
(define (put-byte-below port byte limit)
  (let* ((buffer (port-buffer port))
         (fill (buffer-fill buffer)))
    (and (%fx-index? fill limit)
         (begin
           (%bytes-u8-set! buffer fill byte)
           (set-buffer-fill! buffer (%fx+ fill 1))
           #t))))

(define (put-byte port byte)
  (let retry ()
    (unless (put-byte-below port byte (bytevector-length (port-buffer port)))
      (make-room! port)
      (retry))))

;; Appends the character and returns #t, if that takes no more than a store.
(define (put-quickly port char)
  (let ((limit (port-write-char-limit port)))
    (if (%fx= limit 0)
        (put-wide-char port char)
        (and (%fx< (char->integer char) 128) (put-byte-below port (char->integer char) limit)))))

(define (put-char port char)
  (%never-inline)
  (unless (put-quickly port char)
    (put-char-slowly port char)))

(define (put-char-slowly port char)
  (%never-inline)
  (let ((code (char->integer char)))
    (cond ((stays-encoded? port (%fx< code 256))
           (when (%fx< (%fx- (bytevector-length (port-buffer port)) 4)
                       (buffer-fill (port-buffer port)))
             (make-room! port))
           (%c-call "vv_put_code" (object int) void (port-buffer port) code))
          (else (make-wide-room! port 1) (put-wide-char port char)))))

(define (stays-encoded? port narrow?)
  (if narrow? (not (port-string port)) (not (string-output? port))))

;; For a dialect whose characters are bytes. A wide port has no encoding to bypass.
(define (put-raw-byte port byte)
  (if (port-string port) (put-char port (%integer->char byte)) (put-byte port byte)))

;; `(put-some buffer start)` appends what fits, and returns the index at which it stopped.
(define (put-range port start end put-some)
  (let loop ((start start))
    (let ((next (put-some (port-buffer port) start)))
      (when (%fx< next end)
        (make-room! port)
        (loop next)))))

;; The port is not wide.
(define (put-bytes port bytes start end)
  (put-range port start end
             (lambda (buffer start)
               (%c-call "vv_put_bytes" (object bytes int int) int buffer bytes start end))))

(define (put-substring port text start end)
  (%never-inline)
  (if (stays-encoded? port (%string-narrow? text))
      (put-encoded port text start end)
      (put-wide-range port text start end)))

(define (put-encoded port text start end)
  (put-range port start end
             (lambda (buffer start)
               (if (%string-narrow? text)
                   (%c-call "vv_put_narrow" (object bytes int int) int buffer text start end)
                   (%c-call "vv_put_wide" (object bytes int int) int
                            buffer (%string-codes text) start end)))))

(define (put-string port text)
  (put-substring port text 0 (string-length text)))

;; Appends a fixnum and returns #t, if its digits can go straight into the buffer.
(define (put-decimal-quickly port n)
  (and (not (port-string port))
       (%c-call "vv_put_decimal" (object int) bool (port-buffer port) n)))

(define (make-room! port)
  (%never-inline)
  (cond ((port-descriptor port) (flush-file port))
        ;; Doubling 2 GiB would outgrow the fill's 32 bits.
        ((%fx< (%fxshift-right (bytevector-length (port-buffer port)) 21) 1024)
         (enlarge-buffer! port))
        (else (raise-error 'write "a port on memory cannot hold more than 2 GiB"))))

(define (flush-file port)
  (check-system-call 'write (port-name port)
                     (%c-call "vv_output_flush" (object) int (port-buffer port))))

(define (finish-output port)
  (when (port-flush-policy port)
    (%cold)
    (apply-flush-policy port)))

(define (apply-flush-policy port)
  (let* ((buffer (port-buffer port))
         (fill (buffer-fill buffer)))
    (when (or (eq? (port-flush-policy port) 'always)
              (%fx< (line-end buffer output-start fill) fill))
      (flush-file port))))
