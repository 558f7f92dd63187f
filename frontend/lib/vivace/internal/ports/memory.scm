;; Ports on bytevectors.

(define (open-input-bytevector bytes)
  (if (bytevector? bytes)
      (make-port #t 'bytes #f #f (bytevector-copy bytes) #f)
      (wrong-argument 'open-input-bytevector "a bytevector" bytes)))

(define (open-output-bytevector)
  (let ((buffer (%make-bytevector 64)))
    (set-buffer-fill! buffer output-start)
    (make-port #f 'bytes #f #f buffer #f)))

(define (get-output-bytevector port)
  (if (and (output-port? port) (port-binary? port) (not (port-descriptor port)))
      (bytevector-copy (port-buffer port) output-start (buffer-fill (port-buffer port)))
      (wrong-argument 'get-output-bytevector "a bytevector output port" port)))
