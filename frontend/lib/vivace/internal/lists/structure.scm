;; Building lists and taking them apart.

(define (list . items) items)

(define-syntax cons-each
  (syntax-rules ()
    ((_) '())
    ((_ item . items) (cons item (cons-each . items)))))

(define-open-coded list
  (syntax-rules ()
    ((_ item ...) (cons-each item ...))))

(define make-list
  (case-lambda
    ((count) (repeat-item count (if #f #f)))
    ((count fill) (repeat-item count fill))))

(define (repeat-item count item)
  (check-count 'make-list count)
  (do ((count count (%fx- count 1))
       (items '() (cons item items)))
      ((%fx= count 0) items)))

(define (list? value) (null? (list-end value)))

(define (length list) (list-length 'length list))

(define (append-reverse who list tail)
  (walk-list who next ((pair list) (reversed tail)) reversed
    (next (cons (car pair) reversed))))

(define (reverse list)
  (walk-list 'reverse next ((pair list) (reversed '())) reversed
    (next (cons (car pair) reversed))))

;; Each new pair starts out with `back` as its cdr, so the result's type gains no placeholder.
(define (append-two front back)
  (cond ((pair? front)
         (let ((head (cons (car front) back)))
           (walk-list 'append next ((pair (cdr front)) (last head)) head
             (let ((copy (cons (car pair) back)))
               (set-cdr! last copy)
               (next copy)))))
        ((null? front) back)
        (else (wrong-argument 'append "a list" front))))

(define (append . lists)
  (if (null? lists)
      '()
      (let join ((front (car lists)) (others (cdr lists)))
        (if (null? others)
            front
            (append-two front (join (car others) (cdr others)))))))

(define-syntax append-each
  (syntax-rules ()
    ((_ last) last)
    ((_ front . others) (append-two front (append-each . others)))))

(define-open-coded append
  (syntax-rules ()
    ((_ front other ...) (append-each front other ...))))

;; An improper list keeps its end, and any other object is its own copy.
(define (list-copy list)
  (let ((end (list-end list)))
    (cond ((pair? end) (raise-error 'list-copy "expected a list, but it is circular"))
          ((pair? list)
           (let ((head (cons (car list) end)))
             (let loop ((rest (cdr list)) (last head))
               (if (pair? rest)
                   (let ((copy (cons (car rest) end)))
                     (set-cdr! last copy)
                     (loop (cdr rest) copy))
                   head))))
          (else list))))

(define (drop-pairs who list count)
  (check-count who count)
  (let loop ((rest list) (left count))
    (cond ((%fx= left 0) rest)
          ((pair? rest) (loop (cdr rest) (%fx- left 1)))
          (else (out-of-range who count)))))

(define (list-tail list count) (drop-pairs 'list-tail list count))

(define (list-ref list index)
  (let ((pair (drop-pairs 'list-ref list index)))
    (if (pair? pair) (car pair) (out-of-range 'list-ref index))))

(define (list-set! list index value)
  (let ((pair (drop-pairs 'list-set! list index)))
    (if (pair? pair) (set-car! pair value) (out-of-range 'list-set! index))))
