;; The derived procedures on streams. Each checks its arguments at once, and does the rest lazily.

(define (check-natural who n)
  (unless (and (exact-integer? n) (>= n 0))
    (wrong-argument who "a non-negative exact integer" n)))

(define (check-streams who streams)
  (for-each (lambda (source) (check-stream who source)) streams))

;; The first element of `source`, which is not forced, followed by `rest`, which is already lazy.
(define (with-first-of source rest)
  (link-stream (link-element (first-link source)) rest))

;;; Sources

(define (list->stream elements)
  (check-argument 'list->stream list? "a list" elements)
  (stream-let next ((elements elements))
    (if (null? elements)
        stream-null
        (let ((element (car elements)))
          (stream-cons element (next (cdr elements)))))))

(define port->stream
  (case-lambda
    (() (port->stream (current-input-port)))
    ((port)
     (check-argument 'port->stream input-port? "an input port" port)
     (stream-let next ()
       (let ((char (read-char port)))
         (if (eof-object? char) stream-null (stream-cons char (next))))))))

(define (stream-constant . elements)
  (if (null? elements)
      stream-null
      (letrec ((cycle (lazily stream-constant (stream-append (list->stream elements) cycle))))
        cycle)))

(define (stream-iterate successor seed)
  (check-procedure 'stream-iterate successor)
  (let next ((seed seed))
    (stream-cons seed (next (successor seed)))))

(define stream-from
  (case-lambda
    ((first) (stream-from first 1))
    ((first step)
     (check-argument 'stream-from number? "a number" first)
     (check-argument 'stream-from number? "a number" step)
     (let next ((n first))
       (stream-cons n (next (+ n step)))))))

(define stream-range
  (case-lambda
    ((first past) (range first past #f))
    ((first past step)
     (check-argument 'stream-range real? "a real number" step)
     (range first past step))))

(define (range first past given-step)
  (check-argument 'stream-range real? "a real number" first)
  (check-argument 'stream-range real? "a real number" past)
  (let ((step (or given-step (if (< first past) 1 -1))))
    (let next ((n first))
      (if (if (positive? step) (< n past) (> n past))
          (stream-cons n (next (+ n step)))
          stream-null))))

(define (stream-unfold element continue? successor seed)
  (check-procedure 'stream-unfold element)
  (check-procedure 'stream-unfold continue?)
  (check-procedure 'stream-unfold successor)
  (stream-let next ((seed seed))
    (if (continue? seed)
        (stream-cons (element seed) (next (successor seed)))
        stream-null)))

;; The results share one stream of steps, so the generator runs once for each.
(define (stream-unfolds generate seed)
  (check-procedure 'stream-unfolds generate)
  (let ((steps (stream-let next ((seed seed))
                 (let-values (((seed . results) (generate seed)))
                   (stream-cons results (next seed))))))
    (do ((i (- (length (stream-car steps)) 1) (- i 1))
         (streams '() (cons (unfolded-column steps i) streams)))
        ((< i 0) (apply values streams)))))

(define-stream (unfolded-column steps i)
  (let ((result (list-ref (stream-car steps) i))
        (rest (unfolded-column (stream-cdr steps) i)))
    (cond ((pair? result) (link-stream (delay (car result)) rest))
          ((null? result) stream-null)
          ((not result) rest)
          (else (wrong-argument 'stream-unfolds "a list or #f" result)))))

;;; Consumers

(define stream->list
  (case-lambda
    ((source)
     (check-stream 'stream->list source)
     (reverse (stream-fold (lambda (elements element) (cons element elements)) '() source)))
    ((count source)
     (check-natural 'stream->list count)
     (check-stream 'stream->list source)
     (stream->list (stream-take count source)))))

(define (stream-fold combine seed source)
  (check-procedure 'stream-fold combine)
  (check-stream 'stream-fold source)
  (let loop ((seed seed) (source source))
    (if (stream-null? source)
        seed
        (loop (combine seed (stream-car source)) (stream-cdr source)))))

(define (all-stream-pairs? sources)
  (or (null? sources)
      (and (stream-pair? (car sources)) (all-stream-pairs? (cdr sources)))))

(define stream-for-each
  (case-lambda
    ((procedure source)
     (check-procedure 'stream-for-each procedure)
     (check-stream 'stream-for-each source)
     (do ((source source (stream-cdr source))) ((stream-null? source))
       (procedure (stream-car source))))
    ((procedure source . others)
     (check-procedure 'stream-for-each procedure)
     (stream-for-each (lambda (elements) (apply procedure elements))
                      (zip 'stream-for-each (cons source others))))))

(define (stream-length source)
  (check-stream 'stream-length source)
  (do ((source source (stream-cdr source))
       (count 0 (+ count 1)))
      ((stream-null? source) count)))

(define (stream-ref source index)
  (check-stream 'stream-ref source)
  (check-natural 'stream-ref index)
  (let ((rest (stream-drop index source)))
    (if (stream-pair? rest) (stream-car rest) (out-of-range 'stream-ref index))))

;;; Transformers

(define (stream-append . sources)
  (check-streams 'stream-append sources)
  (let join ((sources sources))
    (cond ((null? sources) stream-null)
          ((null? (cdr sources)) (car sources))
          (else (followed-by (car sources) (join (cdr sources)))))))

(define-stream (followed-by source tail)
  (if (stream-null? source)
      tail
      (with-first-of source (followed-by (stream-cdr source) tail))))

(define (stream-concat sources)
  (check-stream 'stream-concat sources)
  (stream-let next ((sources sources))
    (if (stream-null? sources)
        stream-null
        (let ((source (stream-car sources)))
          (check-stream 'stream-concat source)
          (followed-by source (next (stream-cdr sources)))))))

(define (stream-take count source)
  (check-natural 'stream-take count)
  (check-stream 'stream-take source)
  (stream-let next ((count count) (source source))
    (if (or (zero? count) (stream-null? source))
        stream-null
        (with-first-of source (next (- count 1) (stream-cdr source))))))

(define (stream-drop count source)
  (check-natural 'stream-drop count)
  (check-stream 'stream-drop source)
  (stream-let next ((count count) (source source))
    (if (or (zero? count) (stream-null? source))
        source
        (next (- count 1) (stream-cdr source)))))

(define (stream-take-while test? source)
  (check-procedure 'stream-take-while test?)
  (check-stream 'stream-take-while source)
  (stream-let next ((source source))
    (if (and (stream-pair? source) (test? (stream-car source)))
        (with-first-of source (next (stream-cdr source)))
        stream-null)))

(define (stream-drop-while test? source)
  (check-procedure 'stream-drop-while test?)
  (check-stream 'stream-drop-while source)
  (stream-let next ((source source))
    (if (and (stream-pair? source) (test? (stream-car source)))
        (next (stream-cdr source))
        source)))

(define (stream-filter keep? source)
  (check-procedure 'stream-filter keep?)
  (check-stream 'stream-filter source)
  (stream-let next ((source source))
    (cond ((stream-null? source) stream-null)
          ((keep? (stream-car source)) (with-first-of source (next (stream-cdr source))))
          (else (next (stream-cdr source))))))

(define stream-map
  (case-lambda
    ((procedure source)
     (check-procedure 'stream-map procedure)
     (check-stream 'stream-map source)
     (stream-let next ((source source))
       (if (stream-null? source)
           stream-null
           (let ((element (link-element (first-link source))))
             (link-stream (delay (procedure (force element))) (next (stream-cdr source)))))))
    ((procedure source . others)
     (check-procedure 'stream-map procedure)
     (stream-map (lambda (elements) (apply procedure elements))
                 (zip 'stream-map (cons source others))))))

(define (stream-zip source . others)
  (zip 'stream-zip (cons source others)))

(define (zip who sources)
  (check-streams who sources)
  (stream-let next ((sources sources))
    (if (all-stream-pairs? sources)
        (link-stream (delay (map stream-car sources)) (next (map stream-cdr sources)))
        stream-null)))

(define (stream-reverse source)
  (check-stream 'stream-reverse source)
  (stream-let next ((source source) (reversed stream-null))
    (if (stream-null? source)
        reversed
        (next (stream-cdr source) (with-first-of source reversed)))))

(define (stream-scan combine seed source)
  (check-procedure 'stream-scan combine)
  (check-stream 'stream-scan source)
  (let next ((seed seed) (source source))
    (stream-cons seed
                 (if (stream-null? source)
                     stream-null
                     (next (combine seed (stream-car source)) (stream-cdr source))))))
