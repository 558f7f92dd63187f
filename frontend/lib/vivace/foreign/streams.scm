;; Ports as `FILE *`, and back. The two share a descriptor, and only the port has a buffer.

;; Pairs of a port and the address of its stream, with one at most for each descriptor.
(define streams '())

(define (associate! port address)
  (%foreign (call "vv_stream_unbuffer") (void*) void address)
  (set! streams
        (cons (cons port address)
              (let without ((rest streams))
                (cond ((null? rest) rest)
                      ((eqv? (port-descriptor (car (car rest))) (port-descriptor port)) (cdr rest))
                      (else (cons (car rest) (without (cdr rest)))))))))

(define (stream-of who port)
  (let search ((rest streams))
    (cond ((null? rest)
           (let ((address (or (%foreign (call "vv_stream_open") (intptr_t bool) void*
                                        (port-descriptor port) (if (input-port? port) 1 0))
                              (wide-result #t))))
             (when (eq? address 0)
               (raise-file-error (%make-symbol who) "cannot make a C stream for" port))
             (associate! port address)
             address))
          ((eq? (car (car rest)) port) (cdr (car rest)))
          (else (search (cdr rest))))))

(define (stream-argument who port)
  (%never-inline)
  (cond ((not (port? port)) (address-of who "a port, a pointer or #f" port))
        ((and (port-descriptor port) (or (input-port-open? port) (output-port-open? port)))
         (if (input-port? port) (give-back-unread! port) (flush-output-port port))
         (stream-of who port))
        (else (wrong-c-argument who "an open port on a file" port))))

(define (stream->port who address input?)
  (%never-inline)
  (and (not (eq? address 0))
       (let ((descriptor (or (%foreign (call "fileno") (void*) int address) -1)))
         (when (%fx< descriptor 0)
           (raise-file-error (%make-symbol who) "the C stream has no file descriptor"))
         (let ((port (if input?
                         (make-file-input 'both who descriptor)
                         (make-file-output 'both who who descriptor #f))))
           (associate! port address)
           port))))
