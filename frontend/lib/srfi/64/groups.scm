;; Groups of tests, and the specifiers that choose among tests.

(define-record-type group
  (make-group name expected-count count outer-skips outer-failures owns-runner?)
  group?
  (name group-name)
  (expected-count group-expected-count)
  (count group-count set-group-count!)
  ;; The runner's specifiers when the group began.
  (outer-skips group-outer-skips)
  (outer-failures group-outer-failures)
  (owns-runner? group-owns-runner?))

(define (test-runner-group-stack runner)
  (map group-name (runner-groups runner)))

(define (test-runner-group-path runner)
  (reverse (test-runner-group-stack runner)))

;; A test or a whole group is one item of the group around it.
(define (count-item! runner)
  (unless (null? (runner-groups runner))
    (let ((group (car (runner-groups runner))))
      (set-group-count! group (+ (group-count group) 1)))))

(define test-begin
  (case-lambda
    ((name) (test-begin name #f))
    ((name count)
     (let* ((owns-runner? (not (test-runner-current)))
            (runner (or (test-runner-current) (test-runner-create))))
       (test-runner-current runner)
       (count-item! runner)
       (set-runner-name! runner name)
       ((test-runner-on-group-begin runner) runner name count)
       (set-runner-groups! runner
                           (cons (make-group name count 0 (runner-skips runner)
                                             (runner-expected-failures runner) owns-runner?)
                                 (runner-groups runner)))))))

(define test-end
  (case-lambda
    (() (test-end #f))
    ((name)
     (let ((runner (test-runner-get)))
       (when (null? (runner-groups runner))
         (raise-error 'test-end "no group is open"))
       (end-group! runner (car (runner-groups runner)) name)))))

(define (end-group! runner group name)
  (when (and name (not (equal? name (group-name group))))
    ((test-runner-on-bad-end-name runner) runner (group-name group) name))
  (let ((expected (group-expected-count group)))
    (when (and expected (not (= (group-count group) expected)))
      ((test-runner-on-bad-count runner) runner (group-count group) expected)))
  ((test-runner-on-group-end runner) runner)
  (set-runner-skips! runner (group-outer-skips group))
  (set-runner-expected-failures! runner (group-outer-failures group))
  (set-runner-groups! runner (cdr (runner-groups runner)))
  (when (null? (runner-groups runner))
    ((test-runner-on-final runner) runner))
  (when (group-owns-runner? group)
    (test-runner-current #f)))

(define-syntax test-group
  (syntax-rules ()
    ((_ name body ...) (run-group name (lambda () body ... (if #f #f))))))

(define (run-group name body)
  (let ((runner (test-runner-current)))
    (when runner
      (test-result-clear runner)
      (set-runner-name! runner name))
    (cond ((and runner (any-matches? (runner-skips runner) runner))
           (test-result-set! runner 'result-kind 'skip)
           (count-item! runner)
           (count! 'skip runner))
          (else (dynamic-wind (lambda () (test-begin name)) body (lambda () (test-end name)))))))

(define-syntax test-group-with-cleanup
  (syntax-rules ()
    ((_ name body ... cleanup)
     (test-group name
       (dynamic-wind ignore (lambda () body ... (if #f #f)) (lambda () cleanup))))))

;;; Specifiers

(define (test-match-name name)
  (lambda (runner) (equal? name (test-runner-test-name runner))))

(define test-match-nth
  (case-lambda
    ((first) (test-match-nth first 1))
    ((first count)
     (let ((calls 0))
       (lambda (runner)
         (set! calls (+ calls 1))
         (and (<= first calls) (< calls (+ first count))))))))

(define (->specifier x)
  (cond ((procedure? x) x)
        ((exact-integer? x) (test-match-nth 1 x))
        ((string? x) (test-match-name x))
        (else (wrong-argument 'test-specifier "a procedure, a count or a name" x))))

;; A specifier may count its calls, so every one is applied, whatever the others say.
(define (count-matches specifiers runner)
  (do ((specifiers specifiers (cdr specifiers))
       (count 0 (if ((car specifiers) runner) (+ count 1) count)))
      ((null? specifiers) count)))

(define (any-matches? specifiers runner)
  (positive? (count-matches specifiers runner)))

(define (test-match-any . choices)
  (let ((specifiers (map ->specifier choices)))
    (lambda (runner) (any-matches? specifiers runner))))

(define (test-match-all . choices)
  (let ((specifiers (map ->specifier choices)))
    (lambda (runner) (= (count-matches specifiers runner) (length specifiers)))))

(define (test-skip choice)
  (let ((runner (test-runner-get)))
    (set-runner-skips! runner (cons (->specifier choice) (runner-skips runner)))))

(define (test-expect-fail choice)
  (let ((runner (test-runner-get)))
    (set-runner-expected-failures! runner
                                   (cons (->specifier choice) (runner-expected-failures runner)))))

(define (test-apply first . rest)
  (cond ((test-runner? first) (test-with-runner first (apply test-apply rest)))
        ((test-runner-current)
         => (lambda (runner)
              (let ((backwards (reverse (cons first rest))))
                (with-selection runner (map ->specifier (reverse (cdr backwards)))
                                (car backwards)))))
        (else
         (let ((runner (test-runner-create)))
           (apply test-apply runner first rest)
           ((test-runner-on-final runner) runner)))))

(define (with-selection runner specifiers thunk)
  (let ((outer (runner-selection runner)))
    (dynamic-wind (lambda () (set-runner-selection! runner (append specifiers outer)))
                  thunk
                  (lambda () (set-runner-selection! runner outer)))))
