;; The default runner, which prints surprises and a summary to the current output port.

(define (test-runner-simple)
  (let ((runner (test-runner-null)))
    (test-runner-on-test-begin! runner test-on-test-begin-simple)
    (test-runner-on-test-end! runner test-on-test-end-simple)
    (test-runner-on-group-begin! runner test-on-group-begin-simple)
    (test-runner-on-group-end! runner test-on-group-end-simple)
    (test-runner-on-bad-count! runner test-on-bad-count-simple)
    (test-runner-on-bad-end-name! runner test-on-bad-end-name-simple)
    (test-runner-on-final! runner test-on-final-simple)
    runner))

(define (display-line . parts)
  (for-each display parts)
  (newline))

(define (test-on-test-begin-simple runner) #f)
(define (test-on-group-end-simple runner) #f)

(define (test-on-group-begin-simple runner name count)
  (when (null? (runner-groups runner))
    (display-line "Testing " name)))

(define (test-on-test-end-simple runner)
  (when (memq (test-result-kind runner) '(fail xpass))
    (display (if (test-passed? runner) "XPASS" "FAIL"))
    (for-each (lambda (name) (display " ") (display name) (display ":"))
              (test-runner-group-path runner))
    (if (equal? (test-runner-test-name runner) "")
        (newline)
        (display-line " " (test-runner-test-name runner)))
    (for-each (lambda (key) (show-property runner key))
              '(source-form expected-value expected-error actual-value actual-error))))

(define (show-property runner key)
  (let ((entry (assq key (test-result-alist runner))))
    (when entry
      (for-each display (list "  " key ": "))
      (write (cdr entry))
      (newline))))

(define (test-on-bad-count-simple runner actual expected)
  (display-line "FAIL " (car (test-runner-group-stack runner))
                ": expected " expected " tests, but found " actual))

(define (test-on-bad-end-name-simple runner begin-name end-name)
  (raise-error 'test-end "the name differs from that of the group:" end-name begin-name))

(define (test-on-final-simple runner)
  (define (show label kind)
    (unless (zero? (count-of kind runner))
      (display-line label (count-of kind runner))))
  (show "# of expected passes      " 'pass)
  (show "# of expected failures    " 'xfail)
  (show "# of unexpected successes " 'xpass)
  (show "# of unexpected failures  " 'fail)
  (show "# of skipped tests        " 'skip))
