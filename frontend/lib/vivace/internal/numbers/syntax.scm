;; How numeric procedures are defined, and how they check their arguments.

;; Defines a procedure of which the program holds one copy. Any program that reads a datum can reach
;; the whole tower, so the code for rare kinds is kept small at the price of a few calls.
(define-syntax define-shared
  (syntax-rules ()
    ((_ signature body ...)
     (define signature (%never-inline) body ...))))

;; Defines a procedure that combines its arguments from the left with the operator `binary`.
;; `unary` is the result for a lone argument `x`, and `nullary`, if given, that for none.
(define-syntax define-folding
  (syntax-rules ()
    ((_ name binary ((x) unary) (() nullary) ...)
     (begin
       (define name
         (case-lambda
           ((a b) (binary a b))
           ((x) unary)
           (() nullary) ...
           ((first . rest)
            (let loop ((result first) (rest rest))
              (if (pair? rest)
                  (loop (binary result (car rest)) (cdr rest))
                  result)))))
       (define-open-coded name
         (syntax-rules ()
           ((_ a) (let ((x a)) unary))
           ((_ a b . rest) (fold-operands binary a b . rest))))))))

(define-syntax fold-operands
  (syntax-rules ()
    ((_ binary a) a)
    ((_ binary a b . rest) (fold-operands binary (binary a b) . rest))))

;; Defines a predicate that holds when the operator `holds?` does for each argument and the next.
;; Every pair is compared, even once the answer is known, so that every argument is checked.
(define-syntax define-chained
  (syntax-rules ()
    ((_ name holds?)
     (begin
       (define name
         (case-lambda
           ((a b) (holds? a b))
           ((a) (holds? a a) #t)
           ((first . rest)
            (let loop ((result #t) (previous first) (rest rest))
              (if (pair? rest)
                  (loop (and (holds? previous (car rest)) result) (car rest) (cdr rest))
                  result)))))
       (define-open-coded name
         (syntax-rules ()
           ((_ a b . rest) (compare-operands holds? a b . rest))))))))

(define-syntax compare-operands
  (syntax-rules ()
    ((_ holds? a b) (holds? a b))
    ((_ holds? a b . rest)
     (let* ((x a)
            (y b)
            (first-holds? (holds? x y))
            (others-hold? (compare-operands holds? y . rest)))
       (and first-holds? others-hold?)))))

;; Defines `(name who x)`, which yields the variable `x`, known from then on to be of the kind.
(define-syntax define-checker
  (syntax-rules ()
    ((_ name is-kind? description)
     (define-syntax name
       (syntax-rules ()
         ((_ who x) (if (is-kind? x) x (wrong-argument who description x))))))))

(define-checker checked-number number? "a number")
(define-checker checked-real real? "a real number")
(define-checker checked-integer exact-integer? "an exact integer")
(define-checker checked-fixnum %fixnum? "a small exact integer")
(define-checker checked-flonum %flonum? "an inexact real")

(define-syntax both
  (syntax-rules ()
    ((_ is? a b) (and (is? a) (is? b)))))

(define-syntax either
  (syntax-rules ()
    ((_ is? a b) (or (is? a) (is? b)))))

;; Calls a function from doubles to a double in the C library.
(define-syntax libm
  (syntax-rules ()
    ((_ "sin" x) (%flsin x))
    ((_ "cos" x) (%flcos x))
    ((_ "exp" x) (%flexp x))
    ((_ "log" x) (%fllog x))
    ((_ name x) (%c-call name (double) double x))
    ((_ name x y) (%c-call name (double double) double x y))))
