;; Tables of examples. Each row is some arguments and then one of these:
;;   => VALUE ...   the results are equal? to the values
;;   ~> VALUE       the result is inexact, and equal to the value to twelve digits
;;   raises         the call raises an error object
;; Rows are quasiquoted, so that the compiler cannot fold the calls. Only mismatches are printed.
(define-library (examples)
  (import (scheme base) (scheme complex) (scheme write))
  (export examples law finish)
  (begin
    ;; With a call pattern, the rows go through both the open-coded call and the procedure.
    (define-syntax examples
      (syntax-rules (lambda)
        ((_ (lambda parameters body ...) row ...)
         (check-rows '(lambda parameters body ...) (list (lambda parameters body ...)) `(row ...)))
        ((_ (name parameter ...) row ...)
         (check-rows 'name (list name (lambda (parameter ...) (name parameter ...))) `(row ...)))
        ((_ name row ...)
         (check-rows 'name (list name) `(row ...)))))

    ;; Checks a claim for every choice of the variables from their lists.
    (define-syntax law
      (syntax-rules ()
        ((_ ((variable choices) ...) claim)
         (for-every ((variable choices) ...)
           (unless claim (complain 'claim 'fails 'for variable ...))))))

    (define-syntax for-every
      (syntax-rules ()
        ((_ () body) body)
        ((_ ((variable choices) more ...) body)
         (for-each (lambda (variable) (for-every (more ...) body)) choices))))

    (define failures 0)

    (define (complain . parts)
      (set! failures (+ failures 1))
      (write parts)
      (newline))

    (define (finish)
      (display "failures: ")
      (display failures)
      (newline))

    (define (check-rows name procedures rows)
      (for-every ((procedure procedures) (row rows))
        (let split ((rest row) (arguments '()))
          (if (memq (car rest) '(=> ~> raises))
              (let ((outcome (outcome-of procedure (reverse arguments))))
                (unless (matches? outcome rest)
                  (complain name row 'but outcome)))
              (split (cdr rest) (cons (car rest) arguments))))))

    (define (outcome-of procedure arguments)
      (guard (condition ((error-object? condition) '(raises)))
        (call-with-values (lambda () (apply procedure arguments))
          (lambda results (cons '=> results)))))

    (define (matches? outcome expected)
      (if (eq? (car expected) '~>)
          (and (eq? (car outcome) '=>) (near? (cadr outcome) (cadr expected)))
          (equal? outcome expected)))

    (define (near? actual expected)
      (and (inexact? actual)
           (<= (magnitude (- actual expected)) (* 1e-12 (magnitude expected)))))))
