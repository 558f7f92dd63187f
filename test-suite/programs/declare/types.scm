;; Every type admits its values and refuses others, however the value arrives.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (vivace declare) (expect))

(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define-record-type (pixel point) (make-pixel x y shade) pixel? (shade pixel-shade))

(define (admits? check value)
  (guard (error ((error-object? error) #f))
    (check value)
    #t))

;; Gives the values that the type admits, which must be the same for a parameter and for `the`.
(define-syntax admitted
  (syntax-rules ()
    ((_ declared value ...)
     (let loop ((candidates (list value ...)))
       (cond ((null? candidates) '())
             ((not (eq? (admits? (lambda (x) (declare (type declared x)) x) (car candidates))
                        (admits? (lambda (x) (the declared x)) (car candidates))))
              'inconsistent)
             ((admits? (lambda (x) (declare (declared x)) x) (car candidates))
              (cons (car candidates) (loop (cdr candidates))))
             (else (loop (cdr candidates))))))))

(define big (expt 2 64))

(expect
 ((admitted t 1 "a" #f) (1 "a" #f))
 ((admitted fixnum 0 -536870912 big 1.0 'a) (0 -536870912))
 ((admitted integer 0 big 1.0 1/2) (0 18446744073709551616))
 ((admitted (integer -1 9) -2 -1 9 10 big 5.0) (-1 9))
 ((admitted (integer (0) (3)) 0 1 2 3) (1 2))
 ((admitted (integer 0 *) -1 0 big (- big)) (0 18446744073709551616))
 ((admitted (integer * -1) -1 0 big (- big)) (-1 -18446744073709551616))
 ((admitted (integer 18446744073709551616 *) 0 (- big 1) big) (18446744073709551616))
 ((admitted bit -1 0 1 2 #t) (0 1))
 ((admitted (signed-byte 8) -129 -128 127 128) (-128 127))
 ((admitted (unsigned-byte 32) -1 4294967295 4294967296) (4294967295))
 ((admitted (unsigned-byte 64) -1 0 (- big 1) big) (0 18446744073709551615))
 ((admitted (signed-byte 64) (/ big -2) (/ big 2) -5) (-9223372036854775808 -5))
 ((admitted float 1 1.5) (1.5))
 ((admitted double-float 1 1.5 +i) (1.5))
 ((admitted single-float 1 1.5) (1.5))
 ((admitted real 1 1/2 1.5 +i) (1 1/2 1.5))
 ((admitted number +i "1") (+i))
 ((admitted character #\a "a") (#\a))
 ((admitted symbol 'a "a") (a))
 ((admitted string 'a "a") ("a"))
 ((admitted list '() '(1) #(1)) (() (1)))
 ((length (admitted function car 'car (lambda () 1))) 2)
 ((map pixel? (admitted point (make-point 1 2) (make-pixel 1 2 3) '(1 . 2))) (#f #t))
 ((map pixel? (admitted pixel (make-point 1 2) (make-pixel 1 2 3))) (#t))
 ((admitted (or null (or bit symbol) (integer 5 6)) '() 1 2 5 'a #f) (() 1 5 a)))

;; Each evaluation of a record type's definition makes a type of its own.
(define (make-kind)
  (define-record-type token (make-token) #f)
  (cons make-token (lambda (x) (the token x))))

(let ((one (make-kind)) (other (make-kind)))
  (expect ((admits? (cdr one) ((car one))) #t)
          ((admits? (cdr one) ((car other))) #f)))

;;; Where values arrive

(define (scale x factor . others)
  (declare (double-float x) (type (integer 1 4) factor) (null others))
  (* x factor))

(define (count-to limit)
  (do ((i 0 (+ i 1)))
      ((= i limit) i)
    (declare (type (integer 0 3) i))))

(define (assign value)
  (let ((n 0))
    (declare (fixnum n))
    (set! n value)
    n))

(define (define-inside value)
  (declare (string name))
  (define name value)
  name)

(define (declare-outer a)
  (let* ((b a) (c 2))
    (declare (fixnum b c))
    (define (sum) (+ b c))
    (sum)))

;; The variable has the type only while the inner body uses it.
(define (declare-assigned-outer before inside during)
  (let* ((x 'other) (spoil! (lambda () (set! x during))))
    (set! x before)
    (let ()
      (declare (fixnum x))
      (set! x inside)
      (spoil!)
      (set! before x))
    (set! x 'other)
    before))

(declaim (type (integer 0 9) digit))
(define digit 0)
(define (set-digit! value) (set! digit value) digit)

(define (call-twice f x)
  (declare (function f))
  (f (f x)))

(expect
 ((scale 1.5 2) 3.0)
 ((scale 1 2) "x: expected the declared type double-float, got")
 ((scale 1.5 5) "factor: expected the declared type (integer 1 4), got")
 ((scale 1.5 2 3) "others: expected the declared type null, got")
 ((count-to 3) 3)
 ((count-to 4) "i: expected the declared type (integer 0 3), got")
 ((assign 7) 7)
 ((assign 7.0) "n: expected the declared type fixnum, got")
 ((define-inside "a") "a")
 ((define-inside 'a) "name: expected the declared type string, got")
 ((declare-outer 1) 3)
 ((declare-outer 1.0) "b: expected the declared type fixnum, got")
 ((declare-assigned-outer 1 2 3) 3)
 ((declare-assigned-outer 'a 2 3) "x: expected the declared type fixnum, got")
 ((declare-assigned-outer 1 'a 3) "x: expected the declared type fixnum, got")
 ((declare-assigned-outer 1 2 'a) "x: expected the declared type fixnum, got")
 ((set-digit! 9) 9)
 ((set-digit! 10) "digit: expected the declared type (integer 0 9), got")
 (digit 9)
 ((call-twice - 1) 1)
 ((call-twice (cadr (memq - (list - '-))) 1) "f: expected the declared type function, got"))

(report)
