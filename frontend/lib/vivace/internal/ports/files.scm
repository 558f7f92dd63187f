;; Ports on files, the standard ports, and the rest of (scheme file).

(define input-buffer-size 16000)

(define (make-file-input content name descriptor)
  (make-port #t content name descriptor (%make-bytevector input-buffer-size) #f))

(define (make-file-output content name path descriptor flush-policy)
  (make-port #f content name descriptor
             (%c-call "vv_output_open" (int object) bytevector descriptor path)
             flush-policy))

;; The port gives up its buffer first, since that of an output is about to be freed.
(define (close-file port)
  (let ((buffer (port-buffer port)))
    (set-port-buffer! port #u8(0 0 0 0))
    (let* ((flushed (if (port-input? port) 0 (%c-call "vv_output_release" (object) int buffer)))
           (closed (%c-call "vv_file_close" (int) int (port-descriptor port))))
      (check-system-call 'write (port-name port) flushed)
      (check-system-call 'close-port (port-name port) closed))))

;;; The standard ports

(define (open-standard-output name descriptor flush-policy)
  ;; C takes the name from a bytevector or, as here, from a narrow string: their layouts agree.
  (make-file-output 'both name name descriptor flush-policy))

(define (open-standard-error)
  (open-standard-output "stderr" 2 'always))

(define current-input-port (make-parameter (make-file-input 'both "stdin" 0)))

(define current-output-port
  (make-parameter
   (open-standard-output "stdout" 1 (and (%c-call "vv_file_is_terminal" (int) bool 1) 'lines))))

(define current-error-port (make-parameter (open-standard-error)))

;;; Named files

(define (encode-path who name)
  (if (string? name)
      (string->utf8 name)
      (wrong-argument who "a file name" name)))

(define (open-input who content name)
  (let ((result (%c-call "vv_file_open_input" (object) int (encode-path who name))))
    (check-system-call who name result)
    (make-file-input content name result)))

(define (open-output who content name)
  (let* ((path (encode-path who name))
         (result (%c-call "vv_file_open_output" (object) int path)))
    (check-system-call who name result)
    (make-file-output content name path result #f)))

(define (open-input-file name) (open-input 'open-input-file 'text name))
(define (open-binary-input-file name) (open-input 'open-binary-input-file 'bytes name))
(define (open-output-file name) (open-output 'open-output-file 'text name))
(define (open-binary-output-file name) (open-output 'open-binary-output-file 'bytes name))

(define (call-with-input-file name proc)
  (call-with-port (open-input 'call-with-input-file 'text name) proc))

(define (call-with-output-file name proc)
  (call-with-port (open-output 'call-with-output-file 'text name) proc))

(define (with-input-from-file name thunk)
  (call-with-port (open-input 'with-input-from-file 'text name)
                  (lambda (port) (parameterize ((current-input-port port)) (thunk)))))

(define (with-output-to-file name thunk)
  (call-with-port (open-output 'with-output-to-file 'text name)
                  (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

(define (file-exists? name)
  (%c-call "vv_file_exists" (object) bool (encode-path 'file-exists? name)))

(define (delete-file name)
  (check-system-call 'delete-file name
                     (%c-call "vv_file_delete" (object) int (encode-path 'delete-file name))))
