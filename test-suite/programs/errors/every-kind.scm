;; Every kind of run-time error can be caught. Given the name of a fault, the program leaves that one
;; uncaught instead, and driver/tests/debugging.rs checks that the report points where the caret does.
(import (scheme base) (scheme case-lambda) (scheme file) (scheme lazy) (scheme process-context)
        (scheme read) (scheme write) (only (srfi 132) list-sort))

(define-record-type point (make-point x) point? (x point-x set-point-x!))

;; Keeps the compiler from knowing that an operation must fail.
(define hidden (vector #f))
(define (hide value)
  (vector-set! hidden 0 value)
  (vector-ref hidden 0))

(define zero (hide 0))
(define five (hide 5))
(define word (hide "abc"))
(define one-item (hide (cons (hide 1) (hide '()))))
(define numbers (hide (vector 1 2 3)))
(define origin (hide (make-point 0)))

(define (describe raised)
  (cond ((read-error? raised) 'read-error)
        ((file-error? raised) 'file-error)
        ((error-object? raised) (and (string? (error-object-message raised)) 'error))
        (else raised)))

(define (try name thunk)
  (let ((arguments (cdr (command-line))))
    (cond ((null? arguments)
           (write (list name (guard (raised (#t (describe raised))) (thunk) 'returned)))
           (newline))
          ((eq? name (string->symbol (car arguments))) (thunk)))))

(define-syntax fault
  (syntax-rules ()
    ((_ name expression) (try 'name (lambda () expression)))))

(fault type (+ 1 (car five)))
;                ^ type
(fault type-in-tail (vector-length five))
;                   ^ type-in-tail
(fault open-coded (list (cadr one-item)))
;                       ^ open-coded
(fault arithmetic (* 2 (+ five word)))
;                      ^ arithmetic
(fault comparison (if (< five word) 1 2))
;                     ^ comparison
(fault flonum-index (list (vector-ref numbers (hide 1.0))))
;                         ^ flonum-index
(fault vector-bounds (list (vector-ref numbers five)))
;                          ^ vector-bounds
(fault negative-index (vector-set! numbers (- five) 0))
;                     ^ negative-index
(fault string-bounds (list (string-ref word five)))
;                          ^ string-bounds
(fault bytevector-bounds (list (bytevector-u8-ref (bytevector 1 2) five)))
;                              ^ bytevector-bounds
(fault byte-range (bytevector-u8-set! (bytevector 1 2) 0 (* five 100)))
;                 ^ byte-range
(fault record (list (point-x origin) (point-x five)))
;                                    ^ record
(fault record-modifier (set-point-x! five 0))
;                      ^ record-modifier
(fault too-few (list ((hide (lambda (a b) a)) 1)))
;                    ^ too-few
(fault too-many ((hide (lambda (a) a)) 1 2))
;               ^ too-many
(fault no-clause (list ((hide (case-lambda ((a) 1) ((a b c) 3))) 1 2)))
;                      ^ no-clause
(fault library-arity (list ((hide reverse))))
;                          ^ library-arity
(fault primitive-as-value (list ((hide car) five)))
;                               ^ primitive-as-value
(fault non-procedure (list (five 1)))
;                          ^ non-procedure
(fault value-count (let-values (((a b) ((hide values) 1))) a))
;                  ^ value-count
(fault divide (list (/ five zero)))
;                   ^ divide
(fault quotient (list (quotient five zero)))
;                     ^ quotient
(fault modulo (list (modulo five zero)))
;                   ^ modulo
(fault bignum-division (list (remainder (expt 10 30) zero)))
;                            ^ bignum-division
(fault exact-infinity (list (exact (hide +inf.0))))
;                           ^ exact-infinity
(fault early-local (letrec ((a (lambda () b)) (b ((hide a)))) b))
;                                         ^ early-local
(fault early-global (list never-reached))
;                         ^ early-global
(fault error (list (error "custom:" five)))
;                  ^ error
(fault raise (list (raise 'custom)))
;                  ^ raise
(fault raise-continuable (list (raise-continuable 'custom)))
;                              ^ raise-continuable
(fault length (list (length (cons 1 five))))
;                   ^ length
(fault list-tail (list-tail one-item five))
;                ^ list-tail
(fault substring (list (substring word 1 five)))
;                      ^ substring
(fault string-append (list (string-append word five)))
;                          ^ string-append
(fault assq (list (assq 'a one-item)))
;                 ^ assq
(fault read (list (read (open-input-string "(1"))))
;                 ^ read
(fault missing-file (list (open-input-file "no/such/file")))
;                         ^ missing-file
(fault map-callback (map (lambda (x) (list (car x))) one-item))
;                                          ^ map-callback
(fault map-primitive (list (map car one-item)))
;                          ^ map-primitive
(fault map-arity (list (map (hide (lambda (a b) a)) one-item)))
;                      ^ map-arity
(fault after-callback (for-each (hide (lambda (x) (string-append word word))) (cons 1 five)))
;                     ^ after-callback
(fault after-known-callback (for-each (lambda (x) (string-append word word)) (cons 1 five)))
;                           ^ after-known-callback
(fault sort-callback (list-sort (lambda (a b) (< a b)) (list 1 word)))
;                                             ^ sort-callback
(fault sort-primitive (list (list-sort < (list 1 word))))
;                           ^ sort-primitive
(fault apply-callback (apply (lambda (a b) (car b)) 1 one-item))
;                                          ^ apply-callback
(fault apply-arity (list (apply (hide (lambda (a) a)) 1 one-item)))
;                        ^ apply-arity
(fault apply-improper (list (apply + 1 five)))
;                           ^ apply-improper
(fault wind-thunk (dynamic-wind list (lambda () (car five)) list))
;                                               ^ wind-thunk
(fault promise (force (delay (car five))))
;                            ^ promise
(fault reraised-error (guard (e ((string? e) e)) (car five)))
;                                                ^ reraised-error
(fault reraised-object (guard (e ((string? e) e)) (raise 'custom)))
;                                                 ^ reraised-object
(fault reraised-after-raise (guard (e ((guard (inner (#t #f)) (raise 1)) e)) (raise 'custom)))
;                                                                            ^ reraised-after-raise
(fault raised-by-clause (guard (e (#t (raise 'other))) (car five)))
;                                     ^ raised-by-clause
(fault handler-returns (with-exception-handler list (lambda () (raise 'custom))))
;                                                              ^ handler-returns

(define never-reached (hide 0))
