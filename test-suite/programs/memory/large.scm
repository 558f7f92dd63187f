;; Very many arguments, very deep and long data, and very many symbols.
;; flags: -I ../../support
;; no-stress
;; stdout: all as expected
(import (scheme base) (only (srfi 1) iota circular-list) (expect))

(define numbers (iota 100000))
(define (second-and-count first second . others) (values second (length others)))

(expect
 ((apply + numbers) 4999950000)
 ((apply max numbers) 99999)
 ((apply < -2 -1 numbers) #t)
 ((apply second-and-count numbers) 1 99998)
 ((vector-ref (apply vector numbers) 99999) 99999)
 ((length (apply append (map list numbers))) 100000)
 ((apply map + (map list numbers)) (4999950000))
 ((call-with-values (lambda () (apply values numbers)) second-and-count) 1 99998)
 ((call-with-values (lambda () (call/cc (lambda (k) (apply k numbers)))) second-and-count) 1 99998)
 ((guard (error ((error-object? error) 'refused)) (apply cons numbers)) refused))

;; The stack of a 32-bit target does not hold a million unoptimized frames.
(define size (cond-expand (ilp32 200000) (else 1000000)))

(define (nested wrap core)
  (do ((k 0 (+ k 1)) (inner core (wrap inner))) ((= k size) inner)))

;; The innermost pair leads back to the outside.
(define (knotted wrap label)
  (let* ((core (cons #f label))
         (outside (nested wrap core)))
    (set-car! core outside)
    outside))

(define (in-car inner) (cons inner (list 0)))
(define (in-vector inner) (vector inner (list 0)))

;; The expectations are themselves compared with `equal?`, so these are plain symbols.
(define (verdicts make wrap)
  (let ((original (make wrap 'a)))
    (values (if (equal? original (make wrap 'a)) 'same 'different)
            (if (equal? original (make wrap 'b)) 'same 'different))))

(expect
 ((verdicts nested in-car) same different)
 ((verdicts nested in-vector) same different)
 ((verdicts knotted in-car) same different)
 ((verdicts knotted in-vector) same different)
 ((verdicts (lambda (wrap last) (apply circular-list (nested wrap (list last))))
            (lambda (rest) (cons 0 rest)))
  same different))

(define (nth-symbol k) (string->symbol (number->string k)))
(define symbols (map nth-symbol (iota size)))

(expect
 ((let search ((k 0) (rest symbols))
    (cond ((null? rest) 'all-found)
          ((eq? (car rest) (nth-symbol k)) (search (+ k 1) (cdr rest)))
          (else k)))
  all-found))

(report)
