;; Building lists, telling their shapes apart, and taking them to pieces.

;; ---- Constructors ----

(define (xcons tail head) (cons head tail))

(define (cons* first . others)
  (let loop ((item first) (others others))
    (if (null? others) item (cons item (loop (car others) (cdr others))))))

(define-syntax cons-chain
  (syntax-rules ()
    ((_ tail) tail)
    ((_ item . others) (cons item (cons-chain . others)))))

(define-open-coded cons*
  (syntax-rules ()
    ((_ first other ...) (cons-chain first other ...))))

(define (tabulate who count element)
  (check-count who count)
  (do ((index (%fx- count 1) (%fx- index 1))
       (items '() (cons (element index) items)))
      ((%fx< index 0) items)))

(define (list-tabulate count element) (tabulate 'list-tabulate count element))

(define iota
  (case-lambda
    ((count) (tabulate 'iota count (lambda (index) index)))
    ((count start) (tabulate 'iota count (lambda (index) (+ start index))))
    ((count start step) (tabulate 'iota count (lambda (index) (+ start (* index step)))))))

(define (circular-list . items)
  (when (pair? items)
    (set-cdr! (last-pair items) items))
  items)

;; ---- Shapes ----

(define (circular-list? value) (pair? (list-end value)))

(define (dotted-list? value)
  (let ((end (list-end value)))
    (not (or (null? end) (pair? end)))))

(define (not-pair? value) (not (pair? value)))

(define (null-list? items)
  (cond ((pair? items) #f)
        ((null? items) #t)
        (else (wrong-argument 'null-list? "a list" items))))

(define (length+ items)
  (and (not (circular-list? items)) (list-length 'length+ items)))

;; Whether `related?` holds of each list and the next.
(define (each-adjacent? related? lists)
  (or (null? lists) (every related? lists (cdr lists))))

(define (list= same? . lists)
  (each-adjacent? (lambda (as bs)
                    (and (%fx= (list-length 'list= as) (list-length 'list= bs))
                         (every same? as bs)
                         #t))
                  lists))

;; ---- Selectors ----

(define-syntax define-ordinals
  (syntax-rules ()
    ((_ (name index) ...)
     (begin
       (define (name items)
         (let skip ((rest items) (left index))
           (cond ((not (pair? rest)) (wrong-argument 'name "a longer list" items))
                 ((%fx= left 0) (car rest))
                 (else (skip (cdr rest) (%fx- left 1))))))
       ...))))

(define (first items) (car items))
(define (second items) (cadr items))
(define (third items) (caddr items))
(define (fourth items) (cadddr items))
(define-ordinals (fifth 4) (sixth 5) (seventh 6) (eighth 7) (ninth 8) (tenth 9))

(define (car+cdr pair) (values (car pair) (cdr pair)))

(define (drop items count) (drop-pairs 'drop items count))

(define (copy-front who items count)
  (check-count who count)
  (let loop ((rest items) (left count))
    (cond ((%fx= left 0) '())
          ((pair? rest) (cons (car rest) (loop (cdr rest) (%fx- left 1))))
          (else (out-of-range who count)))))

(define (cut-after! who items count)
  (drop-pairs who items count)
  (cond ((%fx= count 0) '())
        (else (set-cdr! (drop-pairs who items (%fx- count 1)) '())
              items)))

(define (take items count) (copy-front 'take items count))
(define (take! items count) (cut-after! 'take! items count))

(define (split-at items count)
  (values (copy-front 'split-at items count) (drop-pairs 'split-at items count)))

(define (split-at! items count)
  (let ((back (drop-pairs 'split-at! items count)))
    (values (cut-after! 'split-at! items count) back)))

;; How many pairs come before the last `count`, in a list that may be dotted.
(define (pairs-before-last who items count)
  (when (circular-list? items)
    (wrong-argument who "a finite list" items))
  (do ((lead (drop-pairs who items count) (cdr lead))
       (total 0 (%fx+ total 1)))
      ((not (pair? lead)) total)))

(define (take-right items count) (drop items (pairs-before-last 'take-right items count)))
(define (drop-right items count) (take items (pairs-before-last 'drop-right items count)))
(define (drop-right! items count) (take! items (pairs-before-last 'drop-right! items count)))

(define (final-pair who items)
  (check-argument who pair? "a list that is not empty" items)
  (walk-list who next ((pair items)) items
    (if (pair? (cdr pair)) (next) pair)))

(define (last-pair items) (final-pair 'last-pair items))
(define (last items) (car (final-pair 'last items)))

;; ---- Joining ----

(define (append-reverse front tail) (reverse-onto 'append-reverse front tail))

(define (join-lists who join lists)
  (walk-list who next ((pair lists)) '()
    (if (null? (cdr pair)) (car pair) (join (car pair) (next)))))

(define (attach! front back)
  (cond ((null? front) back)
        (else (set-cdr! (final-pair 'append! front) back)
              front)))

(define (concatenate lists)
  (join-lists 'concatenate (lambda (front back) (append front back)) lists))

(define (concatenate! lists) (join-lists 'concatenate! attach! lists))

(define append!
  (case-lambda
    ((front back) (attach! front back))
    (lists (join-lists 'append! attach! lists))))

(define-list-traversal (zip) (next call) () '()
  (cons (call list) (next)))

(define (unzip1 rows) (map car rows))
(define (unzip2 rows) (values (map car rows) (map cadr rows)))
(define (unzip3 rows) (values (map car rows) (map cadr rows) (map caddr rows)))
(define (unzip4 rows) (values (map car rows) (map cadr rows) (map caddr rows) (map cadddr rows)))

(define (unzip5 rows)
  (values (map car rows) (map cadr rows) (map caddr rows) (map cadddr rows) (map fifth rows)))
