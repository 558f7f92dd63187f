;; The output procedures.

(define-with-port (write-char char (port current-output-port))
  (unless (and (port? port) (char? char) (put-quickly port char))
    (%cold)
    (write-any-char 'write-char char port)))

(define-with-port (newline (port current-output-port))
  (unless (and (port? port) (put-quickly port #\newline))
    (%cold)
    (write-any-char 'newline #\newline port)))

(define (write-any-char who char port)
  (check-char who char)
  (check-textual-output who port)
  (put-char port char)
  (finish-output port))

(define-with-port-and-range (write-string (text string-size) (port current-output-port) start end)
  (check-textual-output 'write-string port)
  (put-substring port text start end)
  (finish-output port))

(define-with-port (write-u8 byte (port current-output-port))
  (unless (and (port? port) (byte? byte) (put-byte-below port byte (port-write-u8-limit port)))
    (%cold)
    (write-any-byte byte port)))

(define (write-any-byte byte port)
  (check-byte 'write-u8 byte)
  (check-binary-output 'write-u8 port)
  (put-byte port byte)
  (finish-output port))

(define-with-port-and-range (write-bytevector (bytes bytevector-size)
                                              (port current-output-port) start end)
  (check-binary-output 'write-bytevector port)
  (put-bytes port bytes start end)
  (finish-output port))

(define-with-port (flush-output-port (port current-output-port))
  (check-usable 'flush-output-port port (output-port? port) "an output port")
  (when (port-descriptor port)
    (flush-file port)))
