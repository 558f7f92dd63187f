;; AES-128 on bytevectors. Encrypts the example block of FIPS 197, appendix C.1, and then each
;; result in turn; prints the first ciphertext and the last.
;; Input: a repeat count, then BLOCKS.

(import (scheme base) (scheme read) (scheme write))

(define (build-bytevector size element)
  (let ((bytes (make-bytevector size 0)))
    (do ((i 0 (+ i 1)))
        ((= i size) bytes)
      (bytevector-u8-set! bytes i (element i)))))

;; R7RS-small has no bitwise operations, so exclusive or is a table.
(define (slow-xor a b)
  (if (= 0 a b)
      0
      (+ (modulo (+ a b) 2) (* 2 (slow-xor (quotient a 2) (quotient b 2))))))

(define xor-table
  (build-bytevector 65536 (lambda (i) (slow-xor (quotient i 256) (remainder i 256)))))

(define (xor a b)
  (bytevector-u8-ref xor-table (+ (* a 256) b)))

;; Arithmetic in the field of 256 elements.
(define (double a)
  (if (< a 128) (* 2 a) (xor (- (* 2 a) 256) #x1b)))

(define (times a b)
  (if (= b 0)
      0
      (xor (if (odd? b) a 0) (times (double a) (quotient b 2)))))

(define (inverse a)
  (do ((b 255 (- b 1)))
      ((or (= b 0) (= (times a b) 1)) b)))

(define (rotate-left byte)
  (+ (remainder (* byte 2) 256) (quotient byte 128)))

(define s-box
  (build-bytevector 256
                    (lambda (a)
                      (do ((i 0 (+ i 1))
                           (term (inverse a) (rotate-left term))
                           (sum #x63 (xor sum term)))
                          ((= i 5) sum)))))

(define (substitute byte)
  (bytevector-u8-ref s-box byte))

(define (expand-key key)
  (let ((schedule (make-bytevector 176 0)))
    (define (byte i) (bytevector-u8-ref schedule i))
    (bytevector-copy! schedule 0 key)
    (do ((start 16 (+ start 16))
         (constant 1 (double constant)))
        ((= start 176) schedule)
      (do ((i 0 (+ i 1)))
          ((= i 16))
        (let ((mixed (if (< i 4)
                         (xor (substitute (byte (+ start -4 (remainder (+ i 1) 4))))
                              (if (= i 0) constant 0))
                         (byte (+ start i -4)))))
          (bytevector-u8-set! schedule (+ start i) (xor (byte (+ start i -16)) mixed)))))))

(define (add-round-key! state schedule round)
  (do ((i 0 (+ i 1)))
      ((= i 16) state)
    (bytevector-u8-set! state i (xor (bytevector-u8-ref state i)
                                     (bytevector-u8-ref schedule (+ (* round 16) i))))))

(define (substitute-and-shift state)
  (build-bytevector 16 (lambda (i) (substitute (bytevector-u8-ref state (remainder (* i 5) 16))))))

(define (mix-columns! state)
  (do ((i 0 (+ i 4)))
      ((= i 16) state)
    (let* ((a (bytevector-u8-ref state i))
           (b (bytevector-u8-ref state (+ i 1)))
           (c (bytevector-u8-ref state (+ i 2)))
           (d (bytevector-u8-ref state (+ i 3)))
           (all (xor (xor a b) (xor c d))))
      (define (mix this next) (xor (xor this all) (double (xor this next))))
      (bytevector-u8-set! state i (mix a b))
      (bytevector-u8-set! state (+ i 1) (mix b c))
      (bytevector-u8-set! state (+ i 2) (mix c d))
      (bytevector-u8-set! state (+ i 3) (mix d a)))))

(define (encrypt block schedule)
  (let loop ((state (add-round-key! (bytevector-copy block) schedule 0))
             (round 1))
    (let ((shifted (substitute-and-shift state)))
      (if (= round 10)
          (add-round-key! shifted schedule round)
          (loop (add-round-key! (mix-columns! shifted) schedule round) (+ round 1))))))

(define (hexadecimal block)
  (define (digit n) (string-ref "0123456789abcdef" n))
  (do ((i 15 (- i 1))
       (digits '() (let ((byte (bytevector-u8-ref block i)))
                     (cons (digit (quotient byte 16)) (cons (digit (remainder byte 16)) digits)))))
      ((< i 0) (list->string digits))))

(define (run blocks)
  (let* ((schedule (expand-key (build-bytevector 16 (lambda (i) i))))
         (first (encrypt (build-bytevector 16 (lambda (i) (* i #x11))) schedule)))
    (do ((n 1 (+ n 1))
         (block first (encrypt block schedule)))
        ((= n blocks) (list (hexadecimal first) (hexadecimal block))))))

(let* ((count (read))
       (blocks (read)))
  (do ((i 0 (+ i 1))
       (result #f (run blocks)))
      ((= i count) (write result) (newline))))
