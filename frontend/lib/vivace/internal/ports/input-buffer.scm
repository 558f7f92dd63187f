;; Looking ahead in an open input port, and consuming what was seen.
;;
;; An offset counts bytes from the port's position. The buffer slides and grows to keep all unread
;; bytes together, so offsets stay valid and a line or a token is decoded in one piece.

(define (unread-size port)
  (%fx- (port-end port) (port-position port)))

(define (advance! port size)
  (set-port-position! port (%fx+ (port-position port) size)))

;; Lets other readers of the file have the bytes that the port has read ahead, if it can seek.
(define (give-back-unread! port)
  (when (%c-call "vv_file_unread" (int int) bool (port-descriptor port) (unread-size port))
    (set-port-end! port (port-position port))
    (set-port-exhausted! port #f)
    (update-limits! port)))

;; Waits for more bytes, and returns #f if there are none.
(define (refill! port)
  (%never-inline)
  (cond ((port-exhausted? port) #f)
        (else
         (drop-consumed! port)
         (when (%fx= (port-end port) (bytevector-length (port-buffer port)))
           (enlarge-buffer! port))
         (let ((size (%c-call "vv_file_read" (int object int) int
                              (port-descriptor port) (port-buffer port) (port-end port))))
           (check-system-call 'read (port-name port) size)
           (set-port-end! port (%fx+ (port-end port) size))
           (set-port-exhausted! port (%fx= size 0))
           (update-limits! port)
           (%fx< 0 size)))))

(define (drop-consumed! port)
  (unless (%fx= (port-position port) 0)
    (set-port-lines-dropped! port (lines-consumed port))
    (move-bytes! (port-buffer port) 0 (port-buffer port) (port-position port) (unread-size port))
    (set-port-end! port (unread-size port))
    (set-port-position! port 0)
    (update-limits! port)))

(define (lines-consumed port)
  (%fx+ (port-lines-dropped port)
        (%c-call "vv_input_count_lines" (bytes int int) int
                 (port-buffer port) 0 (port-position port))))

(define (port-line port)
  (%fx+ (lines-consumed port) 1))

;; The byte at `offset`, or -1 past the end of the input.
(define (byte-ahead port offset)
  (let ((index (%fx+ (port-position port) offset)))
    (if (%fx< index (port-end port))
        (bytevector-u8-ref (port-buffer port) index)
        (begin (%cold) (await-byte port offset)))))

(define (await-byte port offset)
  (let wait ()
    (cond ((%fx< offset (unread-size port))
           (bytevector-u8-ref (port-buffer port) (%fx+ (port-position port) offset)))
          ((refill! port) (wait))
          (else -1))))

;; The offset of the first byte from `offset` on that fails `test?`, or that of the end of the
;; input. The test sees the byte as a character, which is the true one if it is ASCII.
(define (span-end port offset test?)
  (let resume ((offset offset))
    (let ((buffer (port-buffer port)) (position (port-position port)) (end (port-end port)))
      (let scan ((index (%fx+ position offset)))
        (cond ((%fx<= end index)
               (%cold)
               (if (refill! port) (resume (%fx- index position)) (%fx- index position)))
              ((test? (%integer->char (bytevector-u8-ref buffer index))) (scan (%fx+ index 1)))
              (else (%fx- index position)))))))

;; A sequence is a fixnum that holds a character and the number of bytes that encode it.
(define (sequence-char sequence) (%integer->char (%fxshift-right sequence 3)))
(define (sequence-size sequence) (%fxand sequence 7))

;; The sequence at `offset`, or #f if it has not all arrived.
(define (buffered-sequence port offset)
  (and (%fx< offset (unread-size port))
       (let ((sequence (%c-call "vv_input_peek" (bytes int int int) int
                                (port-buffer port)
                                (%fx+ (port-position port) offset)
                                (port-end port)
                                (if (port-exhausted? port) 0 1))))
         (and (%fx< 0 sequence) sequence))))

;; The sequence at `offset`, or #f past the end of the input.
(define (sequence-ahead port offset)
  (let wait ()
    (or (buffered-sequence port offset)
        (and (not (port-exhausted? port))
             (begin (refill! port) (wait))))))

;; Consumes `size` bytes that have been seen, and returns them as a string.
(define (take-text! port size)
  (%never-inline)
  (let ((start (port-position port)))
    (advance! port size)
    (decode-text (port-buffer port) start (%fx+ start size))))
