;; Making, copying and rearranging vectors.

;; ---- Unfolding ----

;; Stores `count` elements, at `first` and then at steps of `step`.
(define unfold-into!
  (case-lambda
    ((procedure items first count step)
     (for-each-index count
                     (lambda (done)
                       (let ((index (%fx+ first (%fx* done step))))
                         (vector-set! items index (procedure index))))))
    ((procedure items first count step seed)
     (let loop ((index first) (left count) (seed seed))
       (when (%fx< 0 left)
         (let-values (((item seed) (procedure index seed)))
           (vector-set! items index item)
           (loop (%fx+ index step) (%fx- left 1) seed)))))
    ((procedure items first count step . seeds)
     (let loop ((index first) (left count) (seeds seeds))
       (when (%fx< 0 left)
         (let-values (((item . seeds) (apply procedure index seeds)))
           (vector-set! items index item)
           (loop (%fx+ index step) (%fx- left 1) seeds)))))))

;; Defines a procedure whose last arguments are seeds. `(unfold! ARGUMENT ...)` passes them on.
(define-syntax define-unfold
  (syntax-rules ()
    ((_ (name parameter ...) unfold! body ...)
     (define name
       (case-lambda
         ((parameter ...)
          (let-calls (((unfold! . arguments) (unfold-into! . arguments))) body ...))
         ((parameter ... seed)
          (let-calls (((unfold! argument (... ...)) (unfold-into! argument (... ...) seed)))
            body ...))
         ((parameter ... . seeds)
          (let-calls (((unfold! argument (... ...)) (apply unfold-into! argument (... ...) seeds)))
            body ...)))))))

(define-unfold (vector-unfold procedure count) unfold!
  (check-count 'vector-unfold count)
  (let ((result (%make-blank-vector count)))
    (unfold! procedure result 0 count 1)
    result))

(define-unfold (vector-unfold-right procedure count) unfold!
  (check-count 'vector-unfold-right count)
  (let ((result (%make-blank-vector count)))
    (unfold! procedure result (%fx- count 1) count -1)
    result))

(define-unfold (vector-unfold! procedure items start end) unfold!
  (check-range 'vector-unfold! start end (vector-size 'vector-unfold! items))
  (unfold! procedure items start (%fx- end start) 1))

(define-unfold (vector-unfold-right! procedure items start end) unfold!
  (check-range 'vector-unfold-right! start end (vector-size 'vector-unfold-right! items))
  (unfold! procedure items (%fx- end 1) (%fx- end start) -1))

;; ---- Appending ----

(define (vector-concatenate vectors) (concatenate-vectors 'vector-concatenate vectors))

(define (vector-append-subvectors . ranges)
  (define who 'vector-append-subvectors)
  (unless (zero? (remainder (length ranges) 3))
    (raise-error who "each vector needs a start and an end"))
  (let loop ((rest ranges) (parts '()))
    (if (null? rest)
        (concatenate-vectors who (reverse parts))
        (let ((items (car rest)) (start (cadr rest)) (end (list-ref rest 2)))
          (check-range who start end (vector-size who items))
          (loop (list-tail rest 3) (cons (subvector items start end) parts))))))

;; ---- Reversing ----

(define (vector-swap! items i j)
  (let ((size (vector-size 'vector-swap! items)))
    (check-index 'vector-swap! i size)
    (check-index 'vector-swap! j size)
    (let ((item (vector-ref items i)))
      (vector-set! items i (vector-ref items j))
      (vector-set! items j item))))

;; Returns `items`.
(define (reverse-range! items start end)
  (do ((low start (%fx+ low 1))
       (high (%fx- end 1) (%fx- high 1)))
      ((%fx<= high low) items)
    (vector-swap! items low high)))

(define-ranged (vector-reverse! items) (start end (vector-size items))
  (reverse-range! items start end)
  (if #f #f))

(define-ranged (vector-reverse-copy items) (start end (vector-size items))
  (reverse-range! (subvector items start end) 0 (%fx- end start)))

(define-ranged (vector-reverse-copy! to at from) (start end (vector-size from))
  (let ((count (%fx- end start)))
    (check-room 'vector-reverse-copy! at count (vector-size 'vector-reverse-copy! to))
    (%vector-move! to at from start count)
    (vector-reverse! to at (%fx+ at count))))

(define-ranged (reverse-vector->list items) (start end (vector-size items))
  (do ((index start (%fx+ index 1))
       (reversed '() (cons (vector-ref items index) reversed)))
      ((%fx= index end) reversed)))

(define (reverse-list->vector items)
  (let ((count (list-length 'reverse-list->vector items)))
    (reverse-range! (list->vector items) 0 count)))
