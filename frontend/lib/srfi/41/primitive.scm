;; A stream holds a promise of a link, or of #f if it is empty. `delay-force` does the work of
;; following a chain of streams in constant space.

(define-record-type <stream>
  (make-stream promise)
  stream?
  (promise stream-promise))

(define-record-type link
  (make-link element rest)
  link?
  (element link-element)
  (rest link-rest))

(define (check-stream who x)
  (check-argument who stream? "a stream" x))

(define (promise-of who x)
  (check-stream who x)
  (stream-promise x))

;; The stream that `expression` gives once it is needed.
(define-syntax lazily
  (syntax-rules ()
    ((_ who expression) (make-stream (delay-force (promise-of 'who expression))))))

(define stream-null (make-stream (make-promise #f)))

(define (link-stream element rest)
  (make-stream (make-promise (make-link element rest))))

(define-syntax stream-cons
  (syntax-rules ()
    ((_ element rest) (link-stream (delay element) (lazily stream-cons rest)))))

(define-syntax stream-lambda
  (syntax-rules ()
    ((_ formals body0 body ...) (lambda formals (lazily stream-lambda (let () body0 body ...))))))

(define (first-link x)
  (and (stream? x) (force (stream-promise x))))

(define (stream-pair? x)
  (link? (first-link x)))

(define (stream-null? x)
  (and (stream? x) (not (first-link x))))

(define (needed-link who x)
  (or (first-link x) (wrong-argument who "a stream that is not empty" x)))

(define (stream-car x)
  (force (link-element (needed-link 'stream-car x))))

(define (stream-cdr x)
  (link-rest (needed-link 'stream-cdr x)))
