;; Ports: R7RS 6.13, apart from `read` and `write`.
(define-library (vivace internal ports)
  (export
   port? input-port? output-port? textual-port? binary-port? input-port-open? output-port-open?
   current-input-port current-output-port current-error-port
   close-port close-input-port close-output-port call-with-port
   open-input-string open-output-string get-output-string
   open-input-bytevector open-output-bytevector get-output-bytevector
   read-char peek-char read-line read-string char-ready?
   read-u8 peek-u8 read-bytevector read-bytevector! u8-ready?
   newline write-char write-string write-u8 write-bytevector flush-output-port
   ;; (scheme file)
   open-input-file open-binary-input-file open-output-file open-binary-output-file
   call-with-input-file call-with-output-file with-input-from-file with-output-to-file
   file-exists? delete-file
   ;; For the reader and the printer.
   define-with-port
   ;; For the reader.
   check-textual-input make-narrow! port-buffer port-position byte-ahead span-end
   sequence-ahead sequence-char sequence-size advance! take-text! skip-line-ending!
   gathered-text port-name port-line port-folds-case? set-port-folds-case!
   ;; For the printer and the system interface.
   check-textual-output put-char put-string put-substring put-bytes put-raw-byte
   put-decimal-quickly finish-output open-standard-error decode-text decode-replacing
   ;; For C's streams.
   make-file-input make-file-output port-descriptor give-back-unread!)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal lists)
          (vivace internal bytevectors)
          (vivace internal strings)
          (vivace internal utf8))
  (include "ports/port.scm"
           "ports/input-buffer.scm"
           "ports/output-buffer.scm"
           "ports/strings.scm"
           "ports/files.scm"
           "ports/memory.scm"
           "ports/input.scm"
           "ports/output.scm"))
