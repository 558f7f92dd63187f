;; The input procedures.

;;; Characters

;; The next byte if it is buffered text, and otherwise one that is not ASCII.
(define (buffered-text-byte port)
  (if (and (port? port) (%fx< (port-position port) (port-read-char-limit port)))
      (%bytes-u8-ref (port-buffer port) (port-position port))
      128))

(define-with-port (read-char (port current-input-port))
  (let ((byte (buffered-text-byte port)))
    (cond ((%fx< byte 128)
           (advance! port 1)
           (%integer->char byte))
          ((wide-char-ahead port) => (lambda (char) (advance! port 1) char))
          (else (%cold) (next-char 'read-char port #t)))))

(define-with-port (peek-char (port current-input-port))
  (let ((byte (buffered-text-byte port)))
    (cond ((%fx< byte 128) (%integer->char byte))
          ((wide-char-ahead port))
          (else (%cold) (next-char 'peek-char port #f)))))

(define (next-char who port consume?)
  (check-textual-input who port)
  (let ((sequence (sequence-ahead port 0)))
    (cond ((not sequence) (eof-object))
          (else
           (when consume?
             (advance! port (sequence-size sequence)))
           (sequence-char sequence)))))

;; Whether `(buffered?)` holds, or the input ends, without any waiting.
(define (ready? port buffered?)
  (let poll ()
    (cond ((or (port-exhausted? port) (buffered?)) #t)
          ((%c-call "vv_file_is_ready" (int) bool (port-descriptor port))
           (refill! port)
           (poll))
          (else #f))))

(define-with-port (char-ready? (port current-input-port))
  (check-textual-input 'char-ready? port)
  (ready? port (lambda () (buffered-sequence port 0))))

;;; Strings

(define line-feed 10)
(define carriage-return 13)

(define-with-port (read-line (port current-input-port))
  (check-textual-input 'read-line port)
  (cond ((port-string port) => (lambda (string) (read-wide-line port string)))
        (else (read-buffered-line port))))

(define (read-buffered-line port)
  (let scan ((scanned 0))
    (let ((size (%fx- (line-end (port-buffer port)
                                (%fx+ (port-position port) scanned)
                                (port-end port))
                      (port-position port))))
      (cond ((%fx< size (unread-size port))
             (let ((line (take-text! port size)))
               (skip-line-ending! port)
               line))
            ((refill! port) (scan size))
            ((%fx= size 0) (eof-object))
            (else (take-text! port size))))))

;; The port is at a line feed or a carriage return.
(define (skip-line-ending! port)
  (advance! port (if (and (%fx= (byte-ahead port 0) carriage-return)
                          (%fx= (byte-ahead port 1) line-feed))
                     2
                     1)))

;; Reads `count` items, or all that are left. `(take! most)` consumes from one to `most` buffered
;; items, so memory follows what arrives and not what was asked for.
(define (read-pieces port count take! size-of join)
  (let loop ((wanted count) (pieces '()))
    (cond ((and (%fx< 0 wanted) (%fx<= 0 (byte-ahead port 0)))
           (let ((piece (take! wanted)))
             (loop (%fx- wanted (size-of piece)) (cons piece pieces))))
          ((and (null? pieces) (%fx< 0 count)) (eof-object))
          ((and (pair? pieces) (null? (cdr pieces))) (car pieces))
          (else (apply join (reverse pieces))))))

(define-with-port (read-string count (port current-input-port))
  (check-count 'read-string count)
  (check-textual-input 'read-string port)
  (cond ((port-string port) => (lambda (string) (read-wide-string port string count)))
        (else (read-pieces port count (lambda (most) (take-chars! port most))
                           string-length string-append))))

(define (take-chars! port most)
  (let* ((first-size (sequence-size (sequence-ahead port 0)))
         (stop (%c-call "vv_input_skip" (bytes int int int) int
                        (port-buffer port)
                        (%fx+ (port-position port) first-size)
                        (port-end port)
                        (%fx- most 1))))
    (take-text! port (%fx- stop (port-position port)))))

;;; Bytes

(define (buffered-byte? port)
  (and (port? port) (%fx< (port-position port) (port-read-u8-limit port))))

(define-with-port (read-u8 (port current-input-port))
  (if (buffered-byte? port)
      (let ((byte (bytevector-u8-ref (port-buffer port) (port-position port))))
        (advance! port 1)
        byte)
      (begin (%cold) (next-byte 'read-u8 port #t))))

(define-with-port (peek-u8 (port current-input-port))
  (if (buffered-byte? port)
      (bytevector-u8-ref (port-buffer port) (port-position port))
      (begin (%cold) (next-byte 'peek-u8 port #f))))

(define (next-byte who port consume?)
  (check-binary-input who port)
  (let ((byte (byte-ahead port 0)))
    (cond ((%fx< byte 0) (eof-object))
          (else
           (when consume?
             (advance! port 1))
           byte))))

(define-with-port (u8-ready? (port current-input-port))
  (check-binary-input 'u8-ready? port)
  (ready? port (lambda () (buffered-byte? port))))

;; Consumes up to `most` buffered bytes, and returns the offset in the buffer of the first.
(define (consume-bytes! port most)
  (let ((start (port-position port)))
    (advance! port (if (%fx< most (unread-size port)) most (unread-size port)))
    start))

(define-with-port (read-bytevector count (port current-input-port))
  (check-count 'read-bytevector count)
  (check-binary-input 'read-bytevector port)
  (read-pieces port count
               (lambda (most)
                 (let ((start (consume-bytes! port most)))
                   (bytevector-copy (port-buffer port) start (port-position port))))
               bytevector-length
               bytevector-append))

(define-with-port-and-range (read-bytevector! (bytes bytevector-size)
                                              (port current-input-port) start end)
  (check-binary-input 'read-bytevector! port)
  (let loop ((at start))
    (cond ((and (%fx< at end) (%fx<= 0 (byte-ahead port 0)))
           (let* ((from (consume-bytes! port (%fx- end at)))
                  (size (%fx- (port-position port) from)))
             (move-bytes! bytes at (port-buffer port) from size)
             (loop (%fx+ at size))))
          ((and (%fx= at start) (%fx< start end)) (eof-object))
          (else (%fx- at start)))))
