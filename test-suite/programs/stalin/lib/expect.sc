;; What the tests of the dialect include. Its last procedure must never be expanded.
(define failures 0)

(define (expect actual expected)
  (if (not (equal? actual expected))
      (begin (set! failures (+ failures 1))
             (write (list 'got actual 'expected expected))
             (newline))))

(define (report)
  (display (if (zero? failures) "checked" "failed"))
  (newline))

(define (never-used) (an-unbound-name))
