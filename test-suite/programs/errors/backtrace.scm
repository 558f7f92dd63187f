;; The calls that led to an error are listed whether or not they were inlined. The library's are not.
;; stdin: ((1 2) (3 x))
;; stdout: 3
;; stderr: backtrace.scm:14:7: error: +: expected a number, got x
;; stderr:   in total at backtrace.scm:14:7
;; stderr:   in total at backtrace.scm:14:22
;; stderr:   in report at backtrace.scm:18:24
;; stderr:   in report at backtrace.scm:17:3
;; stderr:   in top-level at backtrace.scm:23:1
;; exit: 70
(import (scheme base) (scheme read) (scheme write))
(define (total items)
  (if (pair? items)
      (+ (car items) (total (cdr items)))
      0))
(define (report lists)
  (for-each (lambda (items)
              (display (total items))
              (newline))
            lists)
  (newline))

(report (read))
(display "not reached")
