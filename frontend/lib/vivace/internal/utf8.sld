;; Conversion between strings and their UTF-8 bytes.
(define-library (vivace internal utf8)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal strings))
  (export string->utf8 utf8->string utf8->string-for encoded-size decode-text decode-replacing)
  (begin
    (define (encoded-size string start end)
      (%c-call "vv_utf8_encoded_size" (object int int) int string start end))

    (define (encode string start end)
      (let* ((size (encoded-size string start end))
             (bytes (%make-bytevector size)))
        (%c-call "vv_utf8_encode_string" (bytes int object int int) void
                 bytes size string start end)
        bytes))

    (define-ranged (string->utf8 string) (start end (string-size string))
      (encode string start end))

    ;; Calls `recover` with the offset of the first sequence that is not well formed, if any.
    (define (decode-or-else bytes start end recover)
      (let* ((text (shaped-string (%c-call "vv_utf8_shape" (bytes int int) int bytes start end)))
             (stop (%c-call "vv_utf8_decode" (object bytes int int) int text bytes start end)))
        (if (%fx= stop end) text (begin (%cold) (recover stop)))))

    (define (decode who bytes start end)
      (decode-or-else bytes start end
                      (lambda (index)
                        (raise-error who "the bytes are not valid UTF-8 at index" index))))

    ;; Gives U+FFFD for each sequence that is not well formed.
    (define (decode-text bytes start end)
      (decode-or-else bytes start end (lambda (index) (decode-replacing bytes start end))))

    ;; The same in little code, and always as a wide string.
    (define (decode-replacing bytes start end)
      (let ((text (blank-string (%c-call "vv_utf8_count" (bytes int int) int bytes start end) #f)))
        (%c-call "vv_utf8_decode_replacing" (object bytes int int) void text bytes start end)
        text))

    (define-ranged (utf8->string bytes) (start end (bytevector-size bytes))
      (decode 'utf8->string bytes start end))

    (define (utf8->string-for who bytes)
      (decode who bytes 0 (bytevector-length bytes)))))
