;; Ports on bytevectors.

(define (open-input-bytevector bytes)
  (if (bytevector? bytes)
      (make-port #t 'bytes #f #f (bytevector-copy bytes) #f)
      (wrong-argument 'open-input-bytevector "a bytevector" bytes)))

(define memory-buffer-size 64)

(define (open-memory-output content)
  (let ((buffer (%make-bytevector memory-buffer-size)))
    (set-buffer-fill! buffer output-start)
    (make-port #f content #f #f buffer #f)))

(define (open-output-bytevector)
  (open-memory-output 'bytes))

(define (get-output-bytevector port)
  (if (and (output-port? port) (port-binary? port) (not (port-descriptor port)))
      (bytevector-copy (port-buffer port) output-start (buffer-fill (port-buffer port)))
      (wrong-argument 'get-output-bytevector "a bytevector output port" port)))
