;; flags: --strategy escape-only-continuations
;; stdout: (3 outer)
;; stderr: an escape-only continuation was called after it had ended
;; exit: 70
(define (search tree found)
  (cond ((pair? tree) (search (car tree) found) (search (cdr tree) found))
        ((number? tree) (found tree))))

(define ended #f)
(write (list (call-with-current-continuation (lambda (k) (set! ended k) (search '(a (b 3) 4) k)))
             (call-with-current-continuation
              (lambda (outer)
                (call-with-current-continuation
                 (lambda (inner) (search '(1) (lambda (n) (search '() inner) (outer 'outer)))))
                'inner))))
(newline)
(ended 1)
