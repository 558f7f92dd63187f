;; The procedures that take a list, a string or a vector alike.
;;
;; Each dispatches where it is called, so that flow analysis keeps only the branch that can run.

(define-syntax define-generic-sequence
  (syntax-rules ()
    ((_ (name sequence operand ...) on-list on-string on-vector)
     (define-inline (name sequence operand ...)
       (cond ((string? sequence) (on-string sequence operand ...))
             ((vector? sequence) (on-vector sequence operand ...))
             (else (on-list sequence operand ...)))))))

(define-generic-sequence (length sequence) standard-length string-length vector-length)
(define-generic-sequence (reverse sequence) standard-reverse string-reverse vector-reverse)
(define-generic-sequence (copy sequence) list-copy string-copy vector-copy)
(define-generic-sequence (sub sequence start end) sublist substring subvector)
(define-generic-sequence (ref sequence index) list-ref string-ref vector-ref)
(define-generic-sequence (ref! sequence index item) list-set! string-set! vector-set!)
(define-generic-sequence (fill! sequence item) list-fill! string-fill! vector-fill!)
(define-generic-sequence (append-pair front back) standard-append string-append vector-append)

(define (append . sequences)
  (if (null? sequences)
      '()
      (strict-let join ((front (car sequences)) (others (cdr sequences)))
        (if (null? others)
            front
            (append-pair front (join (car others) (cdr others)))))))

(define-open-coded append
  (syntax-rules ()
    ((_ last) last)
    ((_ front other more ...) (append-pair front (append other more ...)))))

(define make-vector
  (case-lambda
    ((count) (%make-vector count (%filler)))
    ((count fill) (%make-vector count fill))))

(define-open-coded make-vector
  (syntax-rules ()
    ((_ count) (%make-vector count (%filler)))
    ((_ count fill) (%make-vector count fill))))

(define (sublist list start end)
  (unless (%<= start end) (out-of-range 'sublist end))
  (strict-let take ((rest (list-tail list start)) (count (%- end start)))
    (if (eq? count 0)
        '()
        (cons (car rest) (take (cdr rest) (%- count 1))))))

(define (subvector vector start end) (vector-copy vector start end))

(define (list-fill! list item)
  (unless (null? list)
    (set-car! list item)
    (list-fill! (cdr list) item)))

(define (string-reverse string) (list->string (standard-reverse (string->list string))))

(define (vector-reverse vector) (list->vector (standard-reverse (vector->list vector))))
