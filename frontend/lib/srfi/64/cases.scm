;; Single tests. Each form hands thunks to a procedure, so a large suite expands to little code.

;; `(check runner)` says whether the test passes. It fails if it raises anything.
(define (run-test name form check)
  (let ((runner (test-runner-get)))
    (test-result-clear runner)
    (set-runner-name! runner name)
    (test-result-set! runner 'source-form form)
    (let ((forecast (forecast-kind runner)))
      (test-result-set! runner 'result-kind forecast)
      ((test-runner-on-test-begin runner) runner)
      (let ((kind (cond ((eq? forecast 'skip) 'skip)
                        ((passes? check runner) (if forecast 'xpass 'pass))
                        (else (or forecast 'fail)))))
        (test-result-set! runner 'result-kind kind)
        (count! kind runner)
        (count-item! runner)
        ((test-runner-on-test-end runner) runner)))))

(define (forecast-kind runner)
  (let* ((selected? (or (null? (runner-selection runner))
                        (any-matches? (runner-selection runner) runner)))
         (skipped? (any-matches? (runner-skips runner) runner))
         (should-fail? (any-matches? (runner-expected-failures runner) runner)))
    (cond ((or skipped? (not selected?)) 'skip)
          (should-fail? 'xfail)
          (else #f))))

(define (passes? check runner)
  (guard (raised (else (test-result-set! runner 'actual-error raised) #f))
    (check runner)))

(define (recorded runner key thunk)
  (let ((value (thunk)))
    (test-result-set! runner key value)
    value))

(define (run-assertion name form actual)
  (run-test name form (lambda (runner) (recorded runner 'actual-value actual))))

(define (run-comparison name form same? expected actual)
  (run-test name form
            (lambda (runner)
              (let ((expected (recorded runner 'expected-value expected)))
                (same? expected (recorded runner 'actual-value actual))))))

;; An error type that is a procedure must accept the raised object. Any other accepts every one.
(define (run-error-test name form error-type actual)
  (run-test name form
            (lambda (runner)
              (let ((type (recorded runner 'expected-error error-type)))
                (guard (raised (else (test-result-set! runner 'actual-error raised)
                                     (or (not (procedure? type)) (type raised))))
                  (recorded runner 'actual-value actual)
                  #f)))))

(define-syntax test-assert
  (syntax-rules ()
    ((_ expression) (test-assert "" expression))
    ((_ name expression) (run-assertion name 'expression (lambda () expression)))))

(define-syntax define-comparing-test
  (syntax-rules ()
    ((_ keyword same?)
     (define-syntax keyword
       (syntax-rules ()
         ((_ expected expression) (keyword "" expected expression))
         ((_ name expected expression)
          (run-comparison name 'expression same? (lambda () expected) (lambda () expression))))))))

(define-comparing-test test-eq eq?)
(define-comparing-test test-eqv eqv?)
(define-comparing-test test-equal equal?)

(define-syntax test-approximate
  (syntax-rules ()
    ((_ expected expression tolerance) (test-approximate "" expected expression tolerance))
    ((_ name expected expression tolerance)
     (run-comparison name 'expression (lambda (a b) (within? tolerance a b))
                     (lambda () expected) (lambda () expression)))))

(define (within? tolerance expected actual)
  (<= (- expected tolerance) actual (+ expected tolerance)))

(define-syntax test-error
  (syntax-rules ()
    ((_ expression) (test-error "" #t expression))
    ((_ type expression) (test-error "" type expression))
    ((_ name type expression)
     (run-error-test name 'expression (lambda () type) (lambda () expression)))))

(define (test-read-eval-string text)
  (let* ((port (open-input-string text))
         (form (read port)))
    (if (and (not (eof-object? form)) (eof-object? (read-char port)))
        (eval form (interaction-environment))
        (wrong-argument 'test-read-eval-string "exactly one datum" text))))
