;; The procedures of R7RS on bytevectors.
(define-library (vivace internal bytevectors)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk))
  (export bytevector make-bytevector bytevector-copy bytevector-copy! bytevector-append
          move-bytes!)
  (begin
    ;; Either object may be a bytevector or a narrow string. The caller has checked the ranges.
    (define (move-bytes! to at from start count)
      (%c-call "vv_bytes_move" (bytes int bytes int int) void to at from start count))

    (define (filled-bytevector count fill)
      (check-count 'make-bytevector count)
      (check-byte 'make-bytevector fill)
      (let ((result (%make-bytevector count)))
        (%c-call "vv_bytes_fill" (bytes int int int) void result 0 count fill)
        result))

    (define make-bytevector
      (case-lambda
        ((count) (filled-bytevector count 0))
        ((count fill) (filled-bytevector count fill))))

    (define (bytevector . bytes)
      (let ((result (%make-bytevector (list-length 'bytevector bytes))))
        (walk-list 'bytevector next ((pair bytes) (index 0)) result
          (let ((byte (car pair)))
            (check-byte 'bytevector byte)
            (bytevector-u8-set! result index byte)
            (next (%fx+ index 1))))))

    (define-ranged (bytevector-copy bytes) (start end (bytevector-size bytes))
      (let ((result (%make-bytevector (%fx- end start))))
        (move-bytes! result 0 bytes start (%fx- end start))
        result))

    (define-ranged (bytevector-copy! to at from) (start end (bytevector-size from))
      (check-room 'bytevector-copy! at (%fx- end start) (bytevector-size 'bytevector-copy! to))
      (move-bytes! to at from start (%fx- end start)))

    (define (bytevector-append . parts)
      (define who 'bytevector-append)
      (let ((result (%make-bytevector
                     (walk-list who next ((pair parts) (total 0)) total
                       (next (add-sizes who total (bytevector-size who (car pair))))))))
        (walk-list who next ((pair parts) (at 0)) result
          (let ((count (bytevector-length (car pair))))
            (move-bytes! result at (car pair) 0 count)
            (next (%fx+ at count))))))))
