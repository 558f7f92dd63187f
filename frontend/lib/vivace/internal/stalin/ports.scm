;; Input and output. Stalin's characters are bytes, so its programs move binary data with them.

(define-with-port (read (port current-input-port))
  (when (input-port? port) (set-port-folds-case! port #t))
  (standard-read port))

(define (next-byte who port size)
  (check-textual-input who port)
  (make-narrow! port)
  (strict-let ((byte (byte-ahead port 0)))
    (cond ((%fx< byte 0) (eof-object))
          (else (advance! port size) (%integer->char byte)))))

(define-with-port (read-char (port current-input-port)) (next-byte 'read-char port 1))
(define-with-port (peek-char (port current-input-port)) (next-byte 'peek-char port 0))

(define-with-port (write-char char (port current-output-port))
  (if (and (char? char) (<= 128 (char->integer char) 255))
      (write-byte (char->integer char) port)
      (standard-write-char char port)))

(define (write-byte byte port)
  (check-textual-output 'write-char port)
  (put-raw-byte port byte)
  (finish-output port))
