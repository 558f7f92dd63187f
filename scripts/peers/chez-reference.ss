;; Argument: PROGRAM. Interprets a generated R7RS program. Where the standard leaves a choice, it
;; makes Vivace's: evaluation is from left to right, and an exact number that meets a float, even
;; zero, is first rounded to a float.

(define (read-forms path)
  (with-input-from-file path
    (lambda ()
      (let loop ((form (read)))
        (if (eof-object? form) '() (cons form (loop (read))))))))

(define (bind-in-order expressions make-body)
  (let ((names (map (lambda (_) (gensym)) expressions)))
    `(let* ,(map list names (map in-order expressions)) ,(make-body names))))

(define (body-in-order clause) (cons (car clause) (map in-order (cdr clause))))

;; Takes the output of `expand`, in which every variable has a name of its own.
(define (in-order form)
  (if (pair? form)
      (case (car form)
        ((quote $primitive) form)
        ((if begin set!) (body-in-order form))
        ((lambda) `(lambda ,@(body-in-order (cdr form))))
        ((case-lambda) `(case-lambda ,@(map body-in-order (cdr form))))
        ((let) (in-order `((lambda ,(map car (cadr form)) ,@(cddr form)) ,@(map cadr (cadr form)))))
        ((letrec letrec*) `(letrec* ,(map body-in-order (cadr form)) ,@(map in-order (cddr form))))
        (else (bind-in-order form values)))
      form))

(define choices
  '((define-syntax %never-inline (syntax-rules () ((_) #f)))
    (define (map f xs)
      (if (null? xs) '() (let ((first (f (car xs)))) (cons first (map f (cdr xs))))))
    (define (contagious operation)
      (define (combine a b)
        (if (or (inexact? a) (inexact? b)) (operation (inexact a) (inexact b)) (operation a b)))
      (case-lambda
        (() (operation))
        ((a) (operation a))
        ((a . others) (fold-left combine a others))))
    (define + (contagious c:+))
    (define - (contagious c:-))
    (define * (contagious c:*))
    (define (/ a b) (if (eqv? b 0) (c:/ a b) ((contagious c:/) a b)))
    (define (vector-map f v) (list->vector (map f (vector->list v))))))

;; In a body, Chez wants every definition before the first expression.
(define (as-definition form)
  (if (memq (car form) '(define define-record-type)) form `(define ,(gensym) ,form)))

(print-subnormal-precision #f)
(let ((program (cdr (read-forms (car (command-line-arguments))))))
  (interpret
   (in-order
    (expand `(let ()
               (import (prefix (chezscheme) c:))
               ,@(read-forms "chez-r7rs.ss")
               (let () ,@choices (let () ,@(map as-definition program) #f)))))))
