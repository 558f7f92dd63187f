;; Arithmetic on machine words gives what the tower gives, whatever the operands turn out to be.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme bitwise) (srfi 4) (vivace array) (vivace declare) (expect))

(define two-64 (expt 2 64))
(define mask (- two-64 1))

;; The same operations, where the optimizer cannot see which they are.
(define operations
  (vector + - * modulo remainder quotient bitwise-and bitwise-ior bitwise-xor arithmetic-shift
          < <= = inexact))

(define-syntax with-hidden-operations
  (syntax-rules ()
    ((_ (name ...) body) (apply (lambda (name ...) body) (vector->list operations)))))

(define (outcome procedure a b)
  (guard (error ((error-object? error) 'error))
    (procedure a b)))

(define samples
  (list 0 1 -1 5 -64 63 (- (expt 2 60) 1) (expt 2 60) (- (expt 2 63) 1) (expt 2 63) (- (expt 2 63))
        mask two-64 (- two-64) (+ (expt 3 50) 7) 6.0 'none))

(define (disagreements seen hidden)
  (let ((found '()))
    (for-each (lambda (a)
                (for-each (lambda (b)
                            (unless (equal? (outcome seen a b) (outcome hidden a b))
                              (set! found (cons (list a b) found))))
                          samples))
              samples)
    found))

(define-syntax agree
  (syntax-rules ()
    ((_ names (a b) formula ...)
     (expect ((disagreements (lambda (a b) formula)
                             (with-hidden-operations names (lambda (a b) formula)))
              ())
             ...))))

(agree (+ - * modulo remainder quotient bitwise-and bitwise-ior bitwise-xor arithmetic-shift
        < <= = inexact)
  (a b)
  (modulo (- (* a 6364136223846793005) b) two-64)
  (remainder (+ (* a a) b) 4294967296)
  (bitwise-and (bitwise-ior (arithmetic-shift a 7) (arithmetic-shift b -57)) mask)
  (bitwise-and (arithmetic-shift a (modulo b -70)) mask)
  (let ((x (bitwise-and a mask)))
    (list (bitwise-xor x (arithmetic-shift x -33)) (+ x b) (- x b) (modulo x 1000) (quotient x b)
          (< x b) (<= b x) (= x b) (inexact x) (* x 0.5) (exact-integer? x) (* x x)))
  (let ((x (s64vector-ref (make-s64vector 1 a) 0)))
    (list (+ x b) (- x b) (- b x) (bitwise-xor x b) (arithmetic-shift x -1) (< x b) (modulo x 7)
          (bitwise-and x mask)))
  (let loop ((turns 3) (x a))
    (if (eq? turns 0) x (loop (- turns 1) (bitwise-xor x (modulo (* x b) two-64))))))

(define (fnv-1a bytes)
  (do ((i 0 (+ i 1))
       (hash 14695981039346656037
             (modulo (* (bitwise-xor hash (bytevector-u8-ref bytes i)) 1099511628211) two-64)))
      ((= i (bytevector-length bytes)) hash)))

(define state 0)

(define (splitmix!)
  (define (stir z count factor)
    (bitwise-and (* (bitwise-xor z (arithmetic-shift z count)) factor) mask))
  (set! state (bitwise-and (+ state #x9e3779b97f4a7c15) mask))
  (let ((z (stir (stir state -30 #xbf58476d1ce4e5b9) -27 #x94d049bb133111eb)))
    (bitwise-xor z (arithmetic-shift z -31))))

(define-record-type generator (make-generator seed) generator? (seed seed set-seed!))

(define (step! generator)
  (set-seed! generator (modulo (+ (* (seed generator) 6364136223846793005) 1) two-64)))

(define (checksum words)
  (declare (type (simple-array (unsigned-byte 64) (*)) words))
  (do ((i 0 (+ i 1))
       (sum 0 (bitwise-xor sum (aref words i))))
      ((= i (array-dimension words 0)) sum)
    (declare (type (unsigned-byte 64) sum))))

(expect
 ((fnv-1a (string->utf8 "foobar")) #x85944171f73967e8)
 ((let* ((first (splitmix!)) (saved state) (second (splitmix!))) (list first second saved))
  (#xe220a8397b1dcdaf #x6e789e6aa1b965f4 #x9e3779b97f4a7c15))
 ((begin (set! state 'reset) state) reset)
 ;; Two records never share the box of a word.
 ((let* ((one (make-generator 1))
         (other (begin (step! one) (make-generator (seed one)))))
    (step! one)
    (list (seed one) (seed other)))
  (13885033948157127959 6364136223846793006))
 ((checksum (u64vector mask 1 (expt 2 63))) #x7ffffffffffffffe)
 ;; An operation fails before the next operand has its effect.
 ((let ((log '()))
    (guard (error (#t log))
      (modulo (+ (* (car (reverse samples)) 31) (begin (set! log '(ran)) 1)) two-64)))
  ()))

(report)
