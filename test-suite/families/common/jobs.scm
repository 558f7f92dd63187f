;; What the families share. Input: a repeat count, then the size of the data.
;;
;; A family is a series of jobs, each of which prints a digest of its result. A job's weight
;; multiplies the repeat count, and is chosen so that all take about as long under Chez.

(define repeat-count (read))
(define size (read))

(define-syntax job
  (syntax-rules ()
    ((_ name weight body ...) (run-job name weight (lambda () body ...)))))

(define (run-job name weight work)
  (do ((left (* weight repeat-count) (- left 1))
       (result #f (work)))
      ((= left 0) (report name result))))

(define (report name result)
  (write-string name)
  (write-string ": ")
  (write (digest result 0))
  (newline))

(define (digest x sum)
  (define (add n) (modulo (+ (* sum 31) n) 1000003))
  (cond ((pair? x) (digest (cdr x) (digest (car x) (add 1))))
        ((exact-integer? x) (add x))
        ((char? x) (add (char->integer x)))
        ((string? x) (digest (string->list x) sum))
        ((symbol? x) (digest (symbol->string x) sum))
        ((vector? x) (digest (vector->list x) sum))
        ((bytevector? x)
         (digest (list-of (bytevector-length x) (lambda (i) (bytevector-u8-ref x i))) sum))
        ((real? x) (digest (numerator (exact x)) (digest (denominator (exact x)) sum)))
        (else (add (if x 2 3)))))

;; Evaluates the body for each index below a limit, and gives its last few results.
(define-syntax times
  (syntax-rules ()
    ((_ (index limit) body ...)
     (let ((end limit) (latest (make-vector 16 #f)))
       (do ((index 0 (+ index 1)))
           ((= index end) latest)
         (vector-set! latest (remainder index 16) (let () body ...)))))))

;; The same for each element of a vector, and for each element with the one before it.
(define-syntax over
  (syntax-rules ()
    ((_ (item items) body ...)
     (times (i (vector-length items)) (let ((item (vector-ref items i))) body ...)))
    ((_ (earlier item items) body ...)
     (times (i (- (vector-length items) 1))
       (let ((earlier (vector-ref items i)) (item (vector-ref items (+ i 1)))) body ...)))))

;; ---- Data ----

(define random-state 1)

(define (random-below limit)
  (set! random-state (modulo (* random-state 48271) 2147483647))
  (modulo random-state limit))

(define (list-of count make)
  (do ((i (- count 1) (- i 1))
       (items '() (cons (make i) items)))
      ((< i 0) items)))

(define (vector-of count make) (list->vector (list-of count make)))

(define (part divisor) (quotient size divisor))

(define latin "abcdefghijklmnopqrstuvwxyzeeaatEST")
(define mixed-scripts "αβγδεζηθλμπρΔΘΛабвгдежзиклмнБГДéüñ日本語文字ae")

(define (random-text alphabet count)
  (list->string
   (list-of count (lambda (i) (string-ref alphabet (random-below (string-length alphabet)))))))

(define (random-word alphabet) (random-text alphabet (+ 2 (random-below 10))))

(define (random-words alphabet count) (vector-of count (lambda (i) (random-word alphabet))))

;; Nested lists with `count` leaves.
(define (random-tree count make-leaf)
  (if (< count 6)
      (list-of count (lambda (i) (make-leaf)))
      (list-of 3 (lambda (i) (random-tree (quotient (+ count i) 3) make-leaf)))))

(define (random-float) (/ (inexact (random-below 2000000000)) 1234567.0))

(define (written datum)
  (let ((port (open-output-string)))
    (write datum port)
    (get-output-string port)))
