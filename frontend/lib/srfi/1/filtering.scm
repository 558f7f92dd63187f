;; Filtering, searching and deleting.

(define (keep who wanted? items)
  (walk-list who next ((pair items)) '()
    (let ((item (car pair)))
      (if (wanted? item) (cons item (next)) (next)))))

(define (keep! who wanted? items)
  (walk-list who next ((pair items) (head items) (last #f)) head
    (cond ((wanted? (car pair)) (next head pair))
          (last (set-cdr! last (cdr pair))
                (next head last))
          (else (next (cdr pair) #f)))))

(define (filter wanted? items) (keep 'filter wanted? items))
(define (filter! wanted? items) (keep! 'filter! wanted? items))
(define (remove unwanted? items) (keep 'remove (lambda (item) (not (unwanted? item))) items))
(define (remove! unwanted? items) (keep! 'remove! (lambda (item) (not (unwanted? item))) items))

(define (partition wanted? items)
  (walk-list 'partition next ((pair items) (wanted '()) (others '()))
      (values (reverse wanted) (reverse others))
    (let ((item (car pair)))
      (if (wanted? item)
          (next (cons item wanted) others)
          (next wanted (cons item others))))))

;; ---- Searching ----

(define (find-tail wanted? items) (find-pair 'find-tail (item items) (wanted? item)))

(define (find wanted? items)
  (walk-list 'find next ((pair items)) #f
    (let ((item (car pair)))
      (if (wanted? item) item (next)))))

;; The call on the last elements is a tail call, here and in `every`.
(define-list-traversal (any test) (next call last?) () #f
  (if (last?) (call test) (or (call test) (next))))

(define-list-traversal (every test) (next call last?) () #t
  (if (last?) (call test) (and (call test) (next))))

(define-list-traversal (list-index wanted?) (next call) ((index 0)) #f
  (if (call wanted?) index (next (%fx+ index 1))))

(define (take-while wanted? items)
  (walk-list 'take-while next ((pair items)) '()
    (let ((item (car pair)))
      (if (wanted? item) (cons item (next)) '()))))

(define (drop-while unwanted? items)
  (or (find-pair 'drop-while (item items) (not (unwanted? item))) '()))

(define (split-while who wanted? items)
  (walk-list who next ((pair items) (front '())) (values (reverse front) '())
    (if (wanted? (car pair))
        (next (cons (car pair) front))
        (values (reverse front) pair))))

(define (span wanted? items) (split-while 'span wanted? items))
(define (break stop? items) (split-while 'break (lambda (item) (not (stop? item))) items))

;; ---- Deleting ----

;; Defines a procedure whose last argument is an equivalence, by default `equal?`.
(define-syntax define-with-equivalence
  (syntax-rules ()
    ((_ (name parameter ...) same? body)
     (define name
       (case-lambda
         ((parameter ...) (let-calls (((same? a b) (equal? a b))) body))
         ((parameter ... same?) body))))))

(define-with-equivalence (delete unwanted items) same?
  (keep 'delete (lambda (item) (not (same? unwanted item))) items))

(define-with-equivalence (delete! unwanted items) same?
  (keep! 'delete! (lambda (item) (not (same? unwanted item))) items))

(define-with-equivalence (delete-duplicates items) same?
  (walk-list 'delete-duplicates next ((pair items) (kept '())) (reverse kept)
    (let ((item (car pair)))
      (next (if (find-pair 'delete-duplicates (earlier kept) (same? earlier item))
                kept
                (cons item kept))))))

;; ---- Association lists ----

(define (alist-cons key value alist) (cons (cons key value) alist))

(define (alist-copy alist)
  (map (lambda (entry) (if (pair? entry) (cons (car entry) (cdr entry)) entry)) alist))

(define-with-equivalence (alist-delete key alist) same?
  (keep 'alist-delete (lambda (entry) (not (same? key (car entry)))) alist))

(define-with-equivalence (alist-delete! key alist) same?
  (keep! 'alist-delete! (lambda (entry) (not (same? key (car entry)))) alist))
