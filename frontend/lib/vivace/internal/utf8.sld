;; Conversion between strings and their UTF-8 bytes.
(define-library (vivace internal utf8)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal bytevectors)
          (vivace internal strings))
  (export string->utf8 utf8->string utf8->string-for)
  (begin
    (define (encode string start end)
      (let* ((size (%c-call "vv_utf8_encoded_size" (object int int) int string start end))
             (bytes (%make-bytevector size)))
        (%c-call "vv_utf8_encode_string" (bytes int object int int) void
                 bytes size string start end)
        bytes))

    (define-ranged (string->utf8 string) (start end (string-size string))
      (encode string start end))

    (define (decode who bytes start end)
      (let* ((size (%fx- end start))
             (ascii? (%c-call "vv_bytes_are_ascii" (bytes int int) bool bytes start end))
             (buffer (blank-string size ascii?)))
        (if ascii?
            (begin (move-bytes! buffer 0 bytes start size)
                   buffer)
            (let ((count (%c-call "vv_utf8_decode_string" (object bytes int int) int
                                  buffer bytes start end)))
              (if (%fx< count 0)
                  (raise-error who "the bytes are not valid UTF-8 at index"
                               (%fx- -1 count))
                  (copy-range buffer 0 count))))))

    (define-ranged (utf8->string bytes) (start end (bytevector-size bytes))
      (decode 'utf8->string bytes start end))

    (define (utf8->string-for who bytes)
      (decode who bytes 0 (bytevector-length bytes)))))
