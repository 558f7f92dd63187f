;; The 64-bit FNV-1a hash of a buffer, in standard Scheme with no declarations.
(import (scheme base) (scheme read) (scheme write) (scheme bitwise))

(define (fnv-1a bytes)
  (do ((i 0 (+ i 1))
       (hash 14695981039346656037
             (modulo (* (bitwise-xor hash (bytevector-u8-ref bytes i)) 1099511628211) (expt 2 64))))
      ((= i (bytevector-length bytes)) hash)))

(let* ((count (read))
       (size (read))
       (bytes (make-bytevector size 0)))
  (do ((turn 0 (+ turn 1))) ((= turn count))
    (bytevector-u8-set! bytes (modulo turn size) (modulo (fnv-1a bytes) 251)))
  (display (fnv-1a bytes))
  (newline))
