;; Reading forms, and taking them apart.

(define (read-file name)
  (call-with-input-file name
    (lambda (port)
      (let loop ((forms '()))
        (let ((form (read port)))
          (if (eof-object? form) (reverse forms) (loop (cons form forms))))))))

(define (fold-symbols form)
  (cond ((symbol? form) (string->symbol (string-foldcase (symbol->string form))))
        ((pair? form) (cons (fold-symbols (car form)) (fold-symbols (cdr form))))
        ((vector? form) (vector-map fold-symbols form))
        (else form)))

;; Checks that `form` is a list of a length from `least` to `most`, which is #f for no limit.
(define (elements form least most)
  (if (and (list? form) (<= least (length form) (or most (length form))))
      form
      (malformed form)))

(define (operands form least most)
  (cdr (elements form (+ least 1) (and most (+ most 1)))))

(define (pair-count form)
  (let loop ((rest form) (lagging form) (count 0))
    (cond ((not (pair? rest)) count)
          ((eq? (cdr rest) lagging) (bad-syntax "only a literal may be circular:" form))
          (else (loop (cdr rest) (if (odd? count) (cdr lagging) lagging) (+ count 1))))))

;;; Lists. These have many callers and are not hot, so one copy serves.

(define append-map
  (case-lambda
    ((procedure items)
     (%never-inline)
     (if (null? items)
         '()
         (let ((first (procedure (car items))))
           (append first (append-map procedure (cdr items))))))
    ((procedure as bs) (apply append (map procedure as bs)))))

(define (keep wanted? items)
  (%never-inline)
  (cond ((null? items) '())
        ((wanted? (car items)) (cons (car items) (keep wanted? (cdr items))))
        (else (keep wanted? (cdr items)))))
