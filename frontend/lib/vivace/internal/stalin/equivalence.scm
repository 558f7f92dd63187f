;; Equivalence as R4RS has it: inexact numbers are alike when `=` says so, as 0.0 and -0.0 are.

(define-inline (eqv? a b)
  (or (standard-eqv? a b) (and (both %flonum? a b) (%fl= a b))))

(define (equal? a b)
  (cond ((eq? a b) #t)
        ((pair? a) (and (pair? b) (equal? (car a) (car b)) (equal? (cdr a) (cdr b))))
        ((string? a) (and (string? b) (string=? a b)))
        ((vector? a) (and (vector? b) (equal-elements? a b)))
        (else (eqv? a b))))

(define (equal-elements? a b)
  (and (%fx= (vector-length a) (vector-length b))
       (strict-let compare ((index 0))
         (or (%fx= index (vector-length a))
             (and (equal? (vector-ref a index) (vector-ref b index))
                  (compare (%fx+ index 1)))))))

(define (memv wanted list) (find-pair 'memv (item list) (eqv? wanted item)))
(define (assv wanted alist) (find-entry 'assv (key alist) (eqv? wanted key)))

(define (member wanted list)
  (if (symbol? wanted) (memq wanted list) (find-pair 'member (item list) (equal? wanted item))))

(define (assoc wanted alist)
  (if (symbol? wanted) (assq wanted alist) (find-entry 'assoc (key alist) (equal? wanted key))))
