;; Tables of expectations for test programs. A program prints its failures, then calls `report`.
(define-library (expect)
  (import (scheme base) (scheme write))
  (export expect expect-errors report)
  (begin
    (define passes 0)
    (define failures 0)

    (define (record! passed? form actual)
      (cond (passed? (set! passes (+ passes 1)))
            (else (set! failures (+ failures 1))
                  (write form)
                  (display " gave ")
                  (write actual)
                  (newline))))

    ;; The list of the values, or of the message of the error.
    (define (outcome thunk)
      (guard (error ((error-object? error) (list (error-object-message error))))
        (call-with-values thunk list)))

    (define (check-values form thunk expected)
      (let ((actual (outcome thunk)))
        (record! (equal? actual expected) form actual)))

    ;; (expect (EXPRESSION DATUM ...) ...) gives a datum for each value of each expression.
    (define-syntax expect
      (syntax-rules ()
        ((_ (expression datum ...) ...)
         (begin (check-values 'expression (lambda () expression) '(datum ...)) ...))))

    (define (check-error form thunk)
      (let ((actual (outcome thunk))
            (prefix (string-append (symbol->string (car form)) ": ")))
        (record! (and (pair? actual)
                      (string? (car actual))
                      (< (string-length prefix) (string-length (car actual)))
                      (string=? prefix (substring (car actual) 0 (string-length prefix))))
                 form
                 actual)))

    ;; Hides a value from the flow analysis, which would warn of a call that must fail.
    (define hiding-place (vector #f 0 #\a "" '(0) #(0) #u8() 'a))

    (define (hide value)
      (vector-set! hiding-place 0 value)
      (vector-ref hiding-place 0))

    ;; Each call must raise an error that names its operator.
    (define-syntax expect-errors
      (syntax-rules ()
        ((_ (operator operand ...) ...)
         (begin (check-error '(operator operand ...) (lambda () (operator (hide operand) ...)))
                ...))))

    (define (report)
      (display (if (and (> passes 0) (= failures 0)) "all as expected" "failed"))
      (newline))))
