;; Ports on strings and bytevectors.

(define (open-input-string text)
  (if (string? text)
      (make-port #t 'text #f #f (string->utf8 text) #f)
      (wrong-argument 'open-input-string "a string" text)))

(define (open-input-bytevector bytes)
  (if (bytevector? bytes)
      (make-port #t 'bytes #f #f (bytevector-copy bytes) #f)
      (wrong-argument 'open-input-bytevector "a bytevector" bytes)))

(define (open-memory-output content)
  (let ((buffer (%make-bytevector 64)))
    (set-buffer-fill! buffer output-start)
    (make-port #f content #f #f buffer #f)))

(define (open-output-string) (open-memory-output 'text))
(define (open-output-bytevector) (open-memory-output 'bytes))

(define (memory-output? x)
  (and (output-port? x) (not (port-descriptor x))))

(define (get-output-string port)
  (if (and (memory-output? port) (port-textual? port))
      (decode-text (port-buffer port) output-start (buffer-fill (port-buffer port)))
      (wrong-argument 'get-output-string "a string output port" port)))

(define (get-output-bytevector port)
  (if (and (memory-output? port) (port-binary? port))
      (bytevector-copy (port-buffer port) output-start (buffer-fill (port-buffer port)))
      (wrong-argument 'get-output-bytevector "a bytevector output port" port)))
