;; The jobs on ports. `writing` and `writing-bytes` give what `reading` and `reading-bytes` open.

(define (random-lines alphabet)
  (vector-of (part 4) (lambda (i) (random-text alphabet (random-below 60)))))

(define lines (random-lines latin))
(define wide-lines (random-lines mixed-scripts))
(define block (make-bytevector 100 7))

(define (write-by-char lines)
  (writing (lambda (port)
             (over (line lines)
               (string-for-each (lambda (char) (write-char char port)) line)
               (newline port)))))

(define (write-by-line lines)
  (writing (lambda (port) (over (line lines) (write-string line port) (newline port)))))

(define-syntax count-reads
  (syntax-rules ()
    ((_ open (port source) next)
     (open source
           (lambda (port)
             (do ((count 0 (+ count 1)))
                 ((eof-object? next) count)))))))

(job "write-char" 3 (write-by-char lines))
(job "write-string" 19 (write-by-line lines))
(define text (write-by-line lines))
(job "read-char" 22 (count-reads reading (port text) (read-char port)))
(job "peek-char" 16 (count-reads reading (port text) (and (peek-char port) (read-char port))))
(job "read-line" 8 (count-reads reading (port text) (read-line port)))
(job "read-string" 53 (count-reads reading (port text) (read-string 100 port)))

(job "write-char, not Latin" 6 (write-by-char wide-lines))
(job "write-string, not Latin" 25 (write-by-line wide-lines))
(define wide-text (write-by-line wide-lines))
(job "read-char, not Latin" 24 (count-reads reading (port wide-text) (read-char port)))
(job "read-line, not Latin" 8 (count-reads reading (port wide-text) (read-line port)))

(define (write-blocks)
  (writing-bytes (lambda (port) (times (i (part 10)) (write-bytevector block port) #t))))

(job "write-u8" 3
  (writing-bytes (lambda (port) (times (i (* size 10)) (write-u8 (remainder i 256) port) #t))))
(job "write-bytevector" 100 (write-blocks))
(define bytes (write-blocks))
(job "read-u8" 14 (count-reads reading-bytes (port bytes) (read-u8 port)))
(job "read-bytevector" 110 (count-reads reading-bytes (port bytes) (read-bytevector 100 port)))

(job "opening and closing" 9
  (times (i (part short-use-divisor))
    (reading (writing (lambda (port) (write-string "a short line" port))) read-line)))
