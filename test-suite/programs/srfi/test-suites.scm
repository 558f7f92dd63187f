;; SRFI 64: the default runner's report, then the events that a custom runner sees.
(import (scheme base) (scheme write) (srfi 64))

(test-begin "outer")
(test-assert (pair? '(1)))
(test-equal "sum" 3 (+ 1 1))
(test-group "inner"
  (test-eqv 1 (raise 'oops))
  (test-expect-fail 2)
  (test-eq 'a 'b)
  (test-approximate "near" 1 1.05 0.1))
(test-skip "skipped")
(test-assert "skipped" (raise 'ran))
(test-error (vector-ref (vector) 0))
(test-error "typed" symbol? (raise 'yes))
(test-equal 7 (test-read-eval-string "(+ 3 4)"))
(test-error (test-read-eval-string "1 "))
(test-end "outer")

(define (show . items) (write items) (newline))
(show (test-runner-current))

(define runner (test-runner-null))
(test-runner-on-test-end! runner
                          (lambda (r)
                            (show (test-runner-group-path r) (test-runner-test-name r)
                                  (test-result-kind r) (test-result-ref r 'actual-value 'none))))
(test-runner-on-bad-count! runner (lambda (r actual expected) (show 'count actual expected)))
(test-runner-on-bad-end-name! runner (lambda (r begun ended) (show 'name begun ended)))
(test-runner-on-final! runner
                       (lambda (r)
                         (show 'final (test-runner-pass-count r) (test-runner-skip-count r))))

(test-with-runner runner
  (test-begin "a" 9)
  (test-group "b"
    (test-skip (test-match-any (test-match-nth 2) "never"))
    (test-assert "first" 1)
    (test-assert "second" 2))
  (test-skip (test-match-all "c" 1))
  (test-group "c" (test-assert #f))
  (test-group-with-cleanup "d" (test-assert "third" 3) (show 'cleaned (test-passed?)))
  (test-apply "chosen" (lambda () (test-assert "other" 4) (test-assert "chosen" 5)))
  (test-end "z"))
