;; Compresses standard input with zlib, checks that it comes back, and reports the saving.
;;
;;     vivace run -l z compress.scm < FILE
;;
;; flags: -l z
;; stdin: to be or not to be, to be or not to be, to be or not to be
;; stdout: 59 bytes with CRC-32 b124fec3 compress to 29
(import (scheme base) (scheme write) (vivace foreign))

(define compress-bound (foreign-procedure (unsigned-long) unsigned-long "compressBound"))
(define compress (foreign-procedure (void* void* void* unsigned-long) int "compress"))
(define uncompress (foreign-procedure (void* void* void* unsigned-long) int "uncompress"))
(define crc32 (foreign-procedure (unsigned-long void* unsigned) unsigned-long "crc32"))
(define status-text (foreign-procedure (int) char* "zError"))

;; Both of zlib's functions take the room by reference, and replace it with the size of the result.
(define (transform function input room)
  (let ((output (make-bytevector room))
        (size (make-bytevector (size-of unsigned-long))))
    (pointer-set! unsigned-long size room)
    (let ((status (function output size input (bytevector-length input))))
      (unless (zero? status)
        (error "zlib failed:" (status-text status))))
    (bytevector-copy output 0 (pointer-ref unsigned-long size))))

(define (read-everything)
  (let ((collected (open-output-bytevector)))
    (do ((piece (read-bytevector 65536) (read-bytevector 65536)))
        ((eof-object? piece) (get-output-bytevector collected))
      (write-bytevector piece collected))))

(define original (read-everything))
(define size (bytevector-length original))
(define packed (transform compress original (compress-bound size)))

(unless (equal? (transform uncompress packed size) original)
  (error "the data did not come back"))

(for-each display (list size " bytes with CRC-32 " (number->string (crc32 0 original size) 16)
                        " compress to " (bytevector-length packed) "\n"))
