;; The port record, which input and output, files and memory all share.
;;
;; A port buffers bytes, and its text is UTF-8, unless it is wide (see strings.scm). Each
;; procedure that moves one character or byte compares an offset with a limit of its own. That limit
;; is 0 unless the port is open and suits the procedure, so the one comparison makes every check.

(define-record-type port
  (new-port input? textual? binary? open? name descriptor buffer string
            read-char-limit read-u8-limit write-char-limit write-u8-limit
            read-code-limit write-code-limit
            position end exhausted? lines-dropped folds-case? flush-policy)
  port?
  (input? port-input?)
  (textual? port-textual?)
  (binary? port-binary?)
  (open? port-open? set-port-open!)
  ;; Both are #f for a port on memory.
  (name port-name)
  (descriptor port-descriptor)
  (buffer port-buffer set-port-buffer!)
  ;; #f, or the wide string whose codes the buffer is. `position` is then an index into it.
  (string port-string set-port-string!)
  (read-char-limit port-read-char-limit set-port-read-char-limit!)
  (read-u8-limit port-read-u8-limit set-port-read-u8-limit!)
  (write-char-limit port-write-char-limit set-port-write-char-limit!)
  (write-u8-limit port-write-u8-limit set-port-write-u8-limit!)
  (read-code-limit port-read-code-limit set-port-read-code-limit!)
  (write-code-limit port-write-code-limit set-port-write-code-limit!)
  ;; Input: the unread bytes lie from `position` to `end`, and no more follow if it is exhausted.
  (position port-position set-port-position!)
  (end port-end set-port-end!)
  (exhausted? port-exhausted? set-port-exhausted!)
  (lines-dropped port-lines-dropped set-port-lines-dropped!)
  (folds-case? port-folds-case? set-port-folds-case!)
  ;; Output: `always`, `lines`, or #f to flush only a full buffer.
  (flush-policy port-flush-policy))

;; `content` is `text`, `bytes` or, for the standard ports, `both`.
(define (make-port input? content name descriptor buffer flush-policy)
  (let* ((memory? (not descriptor))
         (end (if (and input? memory?) (bytevector-length buffer) 0))
         (port (new-port input? (not (eq? content 'bytes)) (not (eq? content 'text)) #t
                         name descriptor buffer #f 0 0 0 0 0 0 0 end memory? 0 #f flush-policy)))
    (update-limits! port)
    port))

(define (update-limits! port)
  (let* ((limit (cond ((or (not (port-open? port)) (port-string port)) 0)
                      ((port-input? port) (port-end port))
                      ((port-flush-policy port) 0)
                      (else (bytevector-length (port-buffer port)))))
         (char-limit (if (port-textual? port) limit 0))
         (u8-limit (if (port-binary? port) limit 0))
         (string (and (port-open? port) (port-string port)))
         (code-limit (if string (string-length string) 0)))
    (cond ((port-input? port)
           (set-port-read-char-limit! port char-limit)
           (set-port-read-u8-limit! port u8-limit)
           (set-port-read-code-limit! port code-limit))
          (else
           (set-port-write-char-limit! port char-limit)
           (set-port-write-u8-limit! port u8-limit)
           (set-port-write-code-limit! port code-limit)))))

(define (enlarge-buffer! port)
  (let* ((buffer (port-buffer port))
         (size (bytevector-length buffer))
         (larger (%make-bytevector (%fx* size 2))))
    (move-bytes! larger 0 buffer 0 size)
    (set-port-buffer! port larger)
    (update-limits! port)))

;; The offset of the first line feed or carriage return in the range, or else `end`.
(define (line-end bytes start end)
  (%c-call "vv_bytes_line_end" (bytes int int) int bytes start end))

;;; Predicates

(define (input-port? x) (and (port? x) (port-input? x)))
(define (output-port? x) (and (port? x) (not (port-input? x))))
(define (textual-port? x) (and (port? x) (port-textual? x)))
(define (binary-port? x) (and (port? x) (port-binary? x)))

(define (input-port-open? port)
  (check-port 'input-port-open? port)
  (and (port-input? port) (port-open? port)))

(define (output-port-open? port)
  (check-port 'output-port-open? port)
  (and (not (port-input? port)) (port-open? port)))

;;; Checks

(define (check-port who port)
  (check-argument who port? "a port" port))

(define (check-usable who port suitable? description)
  (cond ((not suitable?) (wrong-argument who description port))
        ((not (port-open? port)) (raise-closed who port))))

(define (raise-closed who port)
  (%never-inline)
  (%reports-io-error)
  (raise-error who "the port is closed:" port))

(define (check-textual-input who port)
  (check-usable who port (and (input-port? port) (port-textual? port)) "a textual input port"))

(define (check-binary-input who port)
  (check-usable who port (and (input-port? port) (port-binary? port)) "a binary input port"))

(define (check-textual-output who port)
  (check-usable who port (and (output-port? port) (port-textual? port)) "a textual output port"))

(define (check-binary-output who port)
  (check-usable who port (and (output-port? port) (port-binary? port)) "a binary output port"))

;; A negative result stands for a failure.
(define (check-system-call who name result)
  (when (%fx< result 0)
    (raise-system-error who name result)))

(define (raise-system-error who name result)
  (%never-inline)
  (%reports-io-error)
  (let* ((ascii (%c-call "vv_file_failure_text" (int) bytevector result))
         (message (%make-string (bytevector-length ascii))))
    (move-bytes! message 0 ascii 0 (bytevector-length ascii))
    (raise-file-error who message name)))

;;; Closing

(define (close-port port)
  (check-port 'close-port port)
  (when (port-open? port)
    (set-port-open! port #f)
    (update-limits! port)
    (when (port-descriptor port)
      (close-file port))))

(define (close-input-port port)
  (if (input-port? port)
      (close-port port)
      (wrong-argument 'close-input-port "an input port" port)))

(define (close-output-port port)
  (if (output-port? port)
      (close-port port)
      (wrong-argument 'close-output-port "an output port" port)))

(define (call-with-port port proc)
  (check-port 'call-with-port port)
  ;; Several values travel as one object, so this passes on any number.
  (let ((results (proc port)))
    (close-port port)
    results))

;;; Optional ports

;; Defines a procedure whose last argument, a port, defaults to the value of `current`.
(define-syntax define-with-port
  (syntax-rules ()
    ((_ (name argument ... (port current)) body ...)
     (begin
       (define (on-port argument ... port) body ...)
       (define name
         (case-lambda
           ((argument ...) (on-port argument ... (current)))
           ((argument ... port) (on-port argument ... port))))))))

;; Defines a procedure of a string or bytevector, then an optional port, start and end.
(define-syntax define-with-port-and-range
  (syntax-rules ()
    ((_ (name (data size-of) (port current) start end) body ...)
     (begin
       (define (on-range data port start end) body ...)
       (define (on-checked-range data port start end)
         (check-range 'name start end (size-of 'name data))
         (on-range data port start end))
       (define name
         (case-lambda
           ((data) (on-range data (current) 0 (size-of 'name data)))
           ((data port) (on-range data port 0 (size-of 'name data)))
           ((data port start) (on-checked-range data port start (size-of 'name data)))
           ((data port start end) (on-checked-range data port start end))))))))
