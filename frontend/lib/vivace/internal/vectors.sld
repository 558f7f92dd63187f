;; The procedures of R7RS on vectors.
(define-library (vivace internal vectors)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk)
          (vivace internal lists)
          (vivace internal speculation))
  (export vector make-vector vector->list list->vector vector-copy vector-copy! vector-append
          vector-fill! vector-map vector-for-each
          subvector concatenate-vectors tabulate-vector for-each-index define-vector-traversal
          shorter)
  (begin
    (define (vector . items) (list->vector items))

    (define-open-coded vector
      (syntax-rules ()
        ((_ item ...) (%vector item ...))))

    (define make-vector
      (case-lambda
        ((count) (%make-vector count 0))
        ((count fill) (%make-vector count fill))))

    (define-open-coded make-vector
      (syntax-rules ()
        ((_ count) (%make-vector count 0))
        ((_ count fill) (%make-vector count fill))))

    (define (list->vector list)
      (let ((result (%make-blank-vector (list-length 'list->vector list))))
        (do ((rest list (cdr rest))
             (index 0 (%fx+ index 1)))
            ((not (pair? rest)) result)
          (vector-set! result index (car rest)))))

    (define-ranged (vector->list vector) (start end (vector-size vector))
      (do ((index (%fx- end 1) (%fx- index 1))
           (items '() (cons (vector-ref vector index) items)))
          ((%fx< index start) items)))

    (define (subvector vector start end)
      (let* ((count (%fx- end start))
             (result (%make-blank-vector count)))
        (%vector-move! result 0 vector start count)
        result))

    (define-ranged (vector-copy vector) (start end (vector-size vector))
      (subvector vector start end))

    (define-ranged (vector-copy! to at from) (start end (vector-size from))
      (check-room 'vector-copy! at (%fx- end start) (vector-size 'vector-copy! to))
      (%vector-move! to at from start (%fx- end start)))

    (define-ranged (vector-fill! vector fill) (start end (vector-size vector))
      (do ((index start (%fx+ index 1)))
          ((%fx<= end index))
        (vector-set! vector index fill)))

    (define vector-append
      (case-lambda
        ((a b)
         (let* ((size-a (vector-size 'vector-append a))
                (size-b (vector-size 'vector-append b))
                (result (%make-blank-vector (%fx+ size-a size-b))))
           (%vector-move! result 0 a 0 size-a)
           (%vector-move! result size-a b 0 size-b)
           result))
        (vectors (concatenate-vectors 'vector-append vectors))))

    (define (concatenate-vectors who vectors)
      (let ((result (%make-blank-vector
                     (walk-list who next ((pair vectors) (total 0)) total
                       (next (add-sizes who total (vector-size who (car pair))))))))
        (walk-list who next ((pair vectors) (at 0)) result
          (let ((count (vector-length (car pair))))
            (%vector-move! result at (car pair) 0 count)
            (next (%fx+ at count))))))

    ;; ---- Mapping ----

    (define (shorter a b) (if (%fx< a b) a b))

    (define (for-each-index count visit)
      (do ((index 0 (%fx+ index 1)))
          ((%fx<= count index))
        (visit index)))

    ;; A continuation captured in `element` may be re-entered, and must then find the elements
    ;; before it as they were. So the caller gets a copy, and a loop that sees its own count of
    ;; stores fall behind the shared one goes on with a copy too.
    (define (tabulate-vector count element)
      (let ((stores 0))
        (let loop ((index 0) (result (%make-blank-vector count)) (own-stores 0))
          (if (%fx< index count)
              (let* ((item (element index))
                     (result (if (%fx= own-stores stores)
                                 result
                                 (let ((copy (begin (%cold) (%make-blank-vector count))))
                                   (%vector-move! copy 0 result 0 index)
                                   copy))))
                (vector-set! result index item)
                (set! stores (%fx+ stores 1))
                (loop (%fx+ index 1) result stores))
              (subvector result 0 count)))))

    ;; (define-vector-traversal (NAME PARAMETER ...) (COUNT CALL) BODY ...)
    ;;
    ;; Defines a procedure that takes one or more vectors after its parameters. In BODY,
    ;; COUNT is the length of the shortest, and `(CALL (PROCEDURE ARGUMENT ...) INDEX)` applies a
    ;; procedure to the arguments and then the elements at an index.
    (define-syntax define-vector-traversal
      (syntax-rules ()
        ((_ (name parameter ...) (count call) body ...)
         (define name
           (case-lambda
             ((parameter ... a)
              (let ((count (vector-size 'name a)))
                (let-calls (((call (item (... ...)) index)
                             (item (... ...) (vector-ref a index))))
                  body ...)))
             ((parameter ... a b)
              (let ((count (shorter (vector-size 'name a) (vector-size 'name b))))
                (let-calls (((call (item (... ...)) index)
                             (item (... ...) (vector-ref a index) (vector-ref b index))))
                  body ...)))
             ((parameter ... a . others)
              (let ((count (walk-list 'name next ((pair others) (least (vector-size 'name a)))
                               least
                             (next (shorter least (vector-size 'name (car pair)))))))
                (let-calls (((call (item (... ...)) index)
                             (apply item (... ...) (vector-ref a index)
                                    (map (lambda (other) (vector-ref other index)) others))))
                  body ...))))))))

    (define-vector-traversal (vector-map procedure) (count call)
      (tabulate-vector count (lambda (index) (call (procedure) index))))

    (define-open-coded vector-map
      (syntax-rules ()
        ((_ procedure a) (fusible-map procedure a))
        ((_ procedure a b) (fusible-map procedure a b))))

    ;; The parts of a fused chain, which middle/src/tree/fuse.rs describes.
    (define-syntax fusible-map
      (syntax-rules ()
        ((_ operand ...)
         (%deferred 'vector-map vector-map fused-map same-length? element-at as-is operand ...))))

    (define (same-length? a b)
      (and (vector? a) (vector? b) (%fx= (vector-length a) (vector-length b))))

    (define (element-at vector index) (vector-ref vector index))
    (define (as-is vector value) value)

    (define (fused-map chain vector element unfused)
      (let ((result (%make-blank-vector (vector-length vector))))
        (if (fill-speculatively chain (vector-length vector) element (index value)
              (vector-set! result index value))
            result
            (unfused))))

    (define-vector-traversal (vector-for-each procedure) (count call)
      (for-each-index count (lambda (index) (call (procedure) index))))))
