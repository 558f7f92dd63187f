;; Searching lists and association lists.

;; The first pair of `list` whose `item` passes `test`, or #f.
(define-syntax find-pair
  (syntax-rules ()
    ((_ who (item list) test)
     (walk-list who next ((pair list)) #f
       (let ((item (car pair)))
         (if test pair (next)))))))

;; The first entry of `alist` whose `key` passes `test`, or #f.
(define-syntax find-entry
  (syntax-rules ()
    ((_ who (key alist) test)
     (walk-list who next ((pair alist)) #f
       (let ((entry (car pair)))
         (check-argument who pair? "a pair in the association list" entry)
         (let ((key (car entry)))
           (if test entry (next))))))))

(define (memq wanted list)
  (find-pair 'memq (item list) (eq? wanted item)))

(define (memv wanted list)
  (find-pair 'memv (item list) (eqv? wanted item)))

(define member
  (case-lambda
    ((wanted list)
     (if (equal-only-to-itself? wanted)
         (find-pair 'member (item list) (eq? wanted item))
         (find-pair 'member (item list) (equal-objects? wanted item))))
    ((wanted list same?)
     (find-pair 'member (item list) (same? wanted item)))))

(define (assq wanted alist)
  (find-entry 'assq (key alist) (eq? wanted key)))

(define (assv wanted alist)
  (find-entry 'assv (key alist) (eqv? wanted key)))

(define assoc
  (case-lambda
    ((wanted alist)
     (if (equal-only-to-itself? wanted)
         (find-entry 'assoc (key alist) (eq? wanted key))
         (find-entry 'assoc (key alist) (equal-objects? wanted key))))
    ((wanted alist same?)
     (find-entry 'assoc (key alist) (same? wanted key)))))
