;; Loops with a copy that makes no checks. Whatever the guard decides, the result is the same, and
;; an error comes at its own iteration, after the stores before it.
;; stdin: 20 -1 1152921504606846975
;; mir: average! has counted
;; mir: sum-bytes has counted
;; mir: strike! has counted
;; mir: copy-backward! has counted
;; mir: spread! lacks counted
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define size (read))
(define minus-one (read))
(define huge (read))

(define-syntax show
  (syntax-rules ()
    ((_ expression)
     (begin (write (guard (e ((error-object? e) (cons 'failed (error-object-irritants e))))
                     expression))
            (newline)))))

(define (iota-bytes n)
  (let ((bytes (make-bytevector n)))
    (do ((i 0 (+ i 1))) ((= i n) bytes)
      (bytevector-u8-set! bytes i (modulo (* i 13) 256)))))

(define (average! to a b n)
  (%never-inline)
  (do ((i 0 (+ i 1))) ((= i n) to)
    (bytevector-u8-set! to i (quotient (+ (bytevector-u8-ref a i) (bytevector-u8-ref b i)) 2))))

;; stdout: #u8(0 13 26 39 52)
(show (average! (make-bytevector 5) (iota-bytes size) (iota-bytes size) 5))
;; stdout: (failed 3)
;; stdout: #u8(0 13 26 9 9)
(let ((to (make-bytevector 5 9)))
  (show (average! to (iota-bytes size) (iota-bytes 3) 5))
  (show to))
;; stdout: (failed 2)
(show (average! (make-bytevector 2) (iota-bytes size) (iota-bytes size) minus-one))
;; stdout: #u8(7)
(show (average! (bytevector 7) 'unused "unused" 0))

(define (sum-bytes bytes start total)
  (%never-inline)
  (let loop ((i start) (total total))
    (if (< i (bytevector-length bytes))
        (loop (+ i 1) (+ total (bytevector-u8-ref bytes i)))
        total)))

;; stdout: 2470
(show (sum-bytes (iota-bytes size) 0 0))
;; stdout: 1152921504606849445
(show (sum-bytes (iota-bytes size) 0 huge))
;; stdout: (failed -1)
(show (sum-bytes (iota-bytes size) minus-one 0))

(define (strided v from stride count)
  (%never-inline)
  (do ((i (- count 1) (- i 1))
       (items '() (cons (vector-ref v (+ from (* i stride))) items)))
      ((< i 0) items)))

;; stdout: (b d f)
(show (strided '#(a b c d e f) 1 2 3))
;; stdout: (f e d)
(show (strided '#(a b c d e f) 5 minus-one 3))
;; stdout: (failed 7)
(show (strided '#(a b c d e f) 1 2 4))
;; stdout: (failed 2305843009213693950)
(show (guard (e (#t (cons 'failed (error-object-irritants e)))) (strided '#(a) 0 huge 3)))

(define (copy-backward! to at from)
  (%never-inline)
  (do ((i 0 (+ i 1)) (j at (- j 1))) ((>= i (vector-length from)) to)
    (vector-set! to j (vector-ref from i))))

;; stdout: #(3 2 1 0)
(show (copy-backward! (make-vector 4 0) 2 (vector 1 2 3)))
;; stdout: (failed -1)
(show (copy-backward! (make-vector 4 0) 1 (vector 1 2 3)))

(define (strike! flags from step last)
  (%never-inline)
  (do ((j from (+ j step))) ((> j last) flags)
    (bytevector-u8-set! flags j 1)))

;; stdout: #u8(0 1 0 0 1 0)
(show (strike! (make-bytevector 6 0) 1 3 6))
;; stdout: (failed -1)
(show (strike! (make-bytevector 6 0) 1 minus-one 5))

;; The row is loaded before the loop only if the loop cannot replace it, or skip the load.
(define (spread! rows n)
  (%never-inline)
  (do ((i 0 (+ i 1))) ((= i n) rows)
    (vector-set! rows 0 (vector (+ i (vector-ref (vector-ref rows 0) 0))))))

;; stdout: #(#(7))
(show (spread! (vector (vector 1)) 4))

(define (count-equal v box)
  (%never-inline)
  (do ((i 0 (+ i 1))
       (count 0 (if (and (pair? box) (eq? (vector-ref v i) (car box))) (+ count 1) count)))
      ((= i (vector-length v)) count)))

;; stdout: (2 0)
(show (list (count-equal (vector 'a 'b 'a) (list 'a)) (count-equal (vector 'a 'b 'a) size)))

;; Overlapping bytes are not moved a whole register at a time.
(define (smear! bytes distance)
  (%never-inline)
  (do ((i distance (+ i 1))) ((= i (bytevector-length bytes)) bytes)
    (bytevector-u8-set! bytes i (bytevector-u8-ref bytes (- i distance)))))

;; stdout: 13
(show (bytevector-u8-ref (smear! (iota-bytes (* 10 size)) 2) 199))

;; These closures are passed as their fields. What one of them reads is not loaded for the other.
(define-record-type cell (make-cell value) cell? (value cell-value set-cell-value!))

(define (repeat n thunk)
  (%never-inline)
  (when (> n 0)
    (thunk)
    (repeat (- n 1) thunk)))

(define (stamp v cell)
  (%never-inline)
  (repeat size (lambda () (vector-set! v 1 (cell-value cell)))))

(define (rotate bytes)
  (%never-inline)
  (repeat size (lambda () (bytevector-u8-set! bytes 0 (bytevector-u8-ref bytes 1)))))

;; stdout: (#(0 20) #u8(13 13))
(let ((v (make-vector (- size 18) 0)) (cell (make-cell 0)) (bytes (iota-bytes 2)))
  (set-cell-value! cell size)
  (stamp v cell)
  (rotate bytes)
  (show (list v bytes)))
