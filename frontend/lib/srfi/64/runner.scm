;; The state of a test run.

(define-record-type test-runner
  (make-runner tally groups skips expected-failures selection name results aux-value
               on-test-begin on-test-end on-group-begin on-group-end
               on-bad-count on-bad-end-name on-final)
  test-runner?
  ;; How many tests ended in each way: an association list by result kind.
  (tally runner-tally set-runner-tally!)
  ;; Innermost first.
  (groups runner-groups set-runner-groups!)
  ;; Lists of specifiers. An empty selection, unlike those of `test-apply`, selects every test.
  (skips runner-skips set-runner-skips!)
  (expected-failures runner-expected-failures set-runner-expected-failures!)
  (selection runner-selection set-runner-selection!)
  (name test-runner-test-name set-runner-name!)
  (results test-result-alist set-runner-results!)
  (aux-value test-runner-aux-value test-runner-aux-value!)
  (on-test-begin test-runner-on-test-begin test-runner-on-test-begin!)
  (on-test-end test-runner-on-test-end test-runner-on-test-end!)
  (on-group-begin test-runner-on-group-begin test-runner-on-group-begin!)
  (on-group-end test-runner-on-group-end test-runner-on-group-end!)
  (on-bad-count test-runner-on-bad-count test-runner-on-bad-count!)
  (on-bad-end-name test-runner-on-bad-end-name test-runner-on-bad-end-name!)
  (on-final test-runner-on-final test-runner-on-final!))

(define (ignore . arguments) #f)

(define (test-runner-null)
  (make-runner '() '() '() '() '() "" '() #f ignore ignore ignore ignore ignore ignore ignore))

(define (test-runner-reset runner)
  (set-runner-tally! runner '())
  (set-runner-groups! runner '())
  (set-runner-skips! runner '())
  (set-runner-expected-failures! runner '())
  (set-runner-selection! runner '())
  (set-runner-name! runner "")
  (test-result-clear runner))

;;; The current runner

;; A parameter that a call with one argument sets.
(define (settable-parameter initial)
  (let ((cell (make-parameter initial list)))
    (case-lambda
      (() (car (cell)))
      ((value) (set-car! (cell) value))
      ;; The protocol of `parameterize`.
      (arguments (apply cell arguments)))))

(define test-runner-current (settable-parameter #f))
(define test-runner-factory (settable-parameter (lambda () (test-runner-simple))))

(define (test-runner-create)
  ((test-runner-factory)))

(define (test-runner-get)
  (or (test-runner-current)
      (raise-error 'test-runner-get "there is no test runner; start with test-begin")))

(define-syntax test-with-runner
  (syntax-rules ()
    ((_ runner body ...) (parameterize ((test-runner-current runner)) body ... (if #f #f)))))

;;; Counts

(define (without key entries)
  (cond ((null? entries) '())
        ((eq? key (caar entries)) (cdr entries))
        (else (cons (car entries) (without key (cdr entries))))))

(define (look-up key entries default)
  (cond ((assq key entries) => cdr)
        (else default)))

(define (count-of kind runner)
  (look-up kind (runner-tally runner) 0))

(define (count! kind runner)
  (set-runner-tally! runner (cons (cons kind (+ (count-of kind runner) 1))
                                  (without kind (runner-tally runner)))))

(define (test-runner-pass-count runner) (count-of 'pass runner))
(define (test-runner-fail-count runner) (count-of 'fail runner))
(define (test-runner-xpass-count runner) (count-of 'xpass runner))
(define (test-runner-xfail-count runner) (count-of 'xfail runner))
(define (test-runner-skip-count runner) (count-of 'skip runner))

;;; The properties of the latest test

(define test-result-ref
  (case-lambda
    ((runner key) (test-result-ref runner key #f))
    ((runner key default) (look-up key (test-result-alist runner) default))))

(define (test-result-set! runner key value)
  (set-runner-results! runner (cons (cons key value) (without key (test-result-alist runner)))))

(define (test-result-remove runner key)
  (set-runner-results! runner (without key (test-result-alist runner))))

(define (test-result-clear runner)
  (set-runner-results! runner '()))

(define test-result-kind
  (case-lambda
    (() (test-result-kind (test-runner-get)))
    ((runner) (test-result-ref runner 'result-kind))))

(define (test-passed? . runner)
  (and (memq (apply test-result-kind runner) '(pass xpass)) #t))
