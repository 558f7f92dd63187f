;; Folding, searching and comparing vectors.

;; ---- Folding ----

(define-vector-traversal (vector-fold combine initial) (count call)
  (do ((index 0 (%fx+ index 1))
       (state initial (call (combine state) index)))
      ((%fx<= count index) state)))

(define-vector-traversal (vector-fold-right combine initial) (count call)
  (do ((index (%fx- count 1) (%fx- index 1))
       (state initial (call (combine state) index)))
      ((%fx< index 0) state)))

(define-vector-traversal (vector-count counts?) (count call)
  (do ((index 0 (%fx+ index 1))
       (total 0 (if (call (counts?) index) (%fx+ total 1) total)))
      ((%fx<= count index) total)))

(define-vector-traversal (map-into! target procedure) (count call)
  (for-each-index count (lambda (index) (vector-set! target index (call (procedure) index)))))

(define vector-map!
  (case-lambda
    ((procedure a) (map-into! a procedure a))
    ((procedure a b) (map-into! a procedure a b))
    ((procedure a . others) (apply map-into! a procedure a others))))

(define (vector-cumulate combine initial items)
  (vector-unfold (lambda (index state)
                   (let ((state (combine state (vector-ref items index))))
                     (values state state)))
                 (vector-size 'vector-cumulate items)
                 initial))

(define (vector-partition wanted? items)
  (let ((count (vector-size 'vector-partition items)))
    (let loop ((index 0) (wanted '()) (others '()))
      (if (%fx= index count)
          (values (reverse-list->vector (append others wanted)) (length wanted))
          (let ((item (vector-ref items index)))
            (if (wanted? item)
                (loop (%fx+ index 1) (cons item wanted) others)
                (loop (%fx+ index 1) wanted (cons item others))))))))

;; ---- Searching ----

(define (search-upward count test)
  (let loop ((index 0))
    (and (%fx< index count)
         (if (test index) index (loop (%fx+ index 1))))))

(define (search-downward count test)
  (let loop ((index (%fx- count 1)))
    (and (%fx<= 0 index)
         (if (test index) index (loop (%fx- index 1))))))

(define-vector-traversal (vector-index wanted?) (count call)
  (search-upward count (lambda (index) (call (wanted?) index))))

(define-vector-traversal (vector-index-right wanted?) (count call)
  (search-downward count (lambda (index) (call (wanted?) index))))

(define-vector-traversal (vector-skip skipped?) (count call)
  (search-upward count (lambda (index) (not (call (skipped?) index)))))

(define-vector-traversal (vector-skip-right skipped?) (count call)
  (search-downward count (lambda (index) (not (call (skipped?) index)))))

;; The call on the last elements is a tail call, here and in `vector-every`.
(define-vector-traversal (vector-any test) (count call)
  (and (%fx< 0 count)
       (let loop ((index 0))
         (if (%fx= (%fx+ index 1) count)
             (call (test) index)
             (or (call (test) index) (loop (%fx+ index 1)))))))

(define-vector-traversal (vector-every test) (count call)
  (or (%fx= count 0)
      (let loop ((index 0))
        (if (%fx= (%fx+ index 1) count)
            (call (test) index)
            (and (call (test) index) (loop (%fx+ index 1)))))))

(define (vector-binary-search items value compare)
  (let loop ((start 0) (end (vector-size 'vector-binary-search items)))
    (and (%fx< start end)
         (let* ((middle (%fxshift-right (%fx+ start end) 1))
                (order (compare (vector-ref items middle) value)))
           (cond ((negative? order) (loop (%fx+ middle 1) end))
                 ((positive? order) (loop start middle))
                 (else middle))))))

;; ---- Comparing ----

(define (vector-empty? items) (%fx= (vector-size 'vector-empty? items) 0))

(define (same-elements? same? a b)
  (and (%fx= (vector-size 'vector= a) (vector-size 'vector= b))
       (not (vector-skip same? a b))))

(define vector=
  (case-lambda
    ((same? a b) (same-elements? same? a b))
    ((same? . vectors)
     (walk-list 'vector= next ((pair vectors)) #t
       (or (null? (cdr pair))
           (and (same-elements? same? (car pair) (cadr pair)) (next)))))))
