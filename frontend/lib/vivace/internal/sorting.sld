;; Stable sorting and merging, for SRFIs 95 and 132.
;;
;; Lists are sorted by way of a vector. A sort works in vectors of its own, so an escape from the
;; ordering leaves the caller's data as it was.
(define-library (vivace internal sorting)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal list-walk)
          (vivace internal lists)
          (vivace internal vectors))
  (export sort-in-place! merge-ranges! merge-lists merge-lists! list-in-order? range-in-order?
          identity)
  (begin
    ;; The key of an operation that is given none.
    (define (identity value) value)

    ;; ---- Vectors ----

    ;; These two are macros, so that a procedure that sorts calls its ordering itself. It is then
    ;; inlined where the ordering is known, which gives each ordering a merge loop of its own.

    ;; Merges two sorted ranges into `to`, from `first` on. On a tie the first range wins.
    ;; The operands are variables or constants.
    (define-syntax merge-ranges!
      (syntax-rules ()
        ((_ less? to first as start-a end-a bs start-b end-b)
         (let loop ((at first) (i start-a) (j start-b))
           (cond ((%fx= i end-a) (%vector-move! to at bs j (%fx- end-b j)))
                 ((%fx= j end-b) (%vector-move! to at as i (%fx- end-a i)))
                 (else
                  ;; Selecting by arithmetic leaves no branch on the ordering to mispredict.
                  (let* ((a (vector-ref as i)) (b (vector-ref bs j)) (step (if (less? b a) 1 0)))
                    (vector-set! to at (if (%fx= step 1) b a))
                    (loop (%fx+ at 1) (%fx+ i (%fx- 1 step)) (%fx+ j step)))))))))

    ;; Sorts a vector, and returns it.
    (define-syntax sort-in-place!
      (syntax-rules ()
        ((_ ordering items)
         (let ((less? ordering))
           (merge-sort! less?
                        (lambda (to from start middle end)
                          (merge-ranges! less? to start from start middle from middle end))
                        items)))))

    (define (insertion-sort! less? items start end)
      (do ((next (%fx+ start 1) (%fx+ next 1)))
          ((%fx<= end next))
        (let ((item (vector-ref items next)))
          (let shift ((hole next))
            (if (and (%fx< start hole) (less? item (vector-ref items (%fx- hole 1))))
                (begin (vector-set! items hole (vector-ref items (%fx- hole 1)))
                       (shift (%fx- hole 1)))
                (vector-set! items hole item))))))

    (define longest-insertion-sort 5)

    ;; From this length on, it pays to ask whether two halves are in order already.
    (define long-range 32)

    (define (merge-sort! less? merge! items)
      (%never-inline)
      (unless (range-in-order? less? identity items 0 (vector-length items))
        (sort-by-halves! less? merge! items))
      items)

    ;; Each level merges from one of two vectors into the other. Both start out with the same
    ;; elements, so nothing is copied back. All orderings share this procedure.
    (define (sort-by-halves! less? merge! items)
      (let sort! ((to items) (from (vector-copy items)) (start 0) (end (vector-length items)))
        (if (%fx<= (%fx- end start) longest-insertion-sort)
            (insertion-sort! less? to start end)
            (let ((middle (%fxshift-right (%fx+ start end) 1)))
              (sort! from to start middle)
              (sort! from to middle end)
              (if (and (%fx<= long-range (%fx- end start))
                       (not (less? (vector-ref from middle) (vector-ref from (%fx- middle 1)))))
                  (%vector-move! to start from start (%fx- end start))
                  (merge! to from start middle end))))))

    ;; ---- Keyed operations. Each calls `key` at most once for an element. ----

    (define (range-in-order? less? key items start end)
      (or (%fx= start end)
          (let loop ((index (%fx+ start 1)) (previous (key (vector-ref items start))))
            (or (%fx= index end)
                (let ((current (key (vector-ref items index))))
                  (and (not (less? current previous))
                       (loop (%fx+ index 1) current)))))))

    (define (list-in-order? who less? key items)
      (if (pair? items)
          (walk-list who next ((pair (cdr items)) (previous (key (car items)))) #t
            (let ((current (key (car pair))))
              (and (not (less? current previous)) (next current))))
          (or (null? items) (wrong-argument who "a list" items))))

    ;; Folds `take` over the pairs of two lists in their merged order, until one list ends. Then
    ;; gives the state and the rest of the other list to `finish`.
    (define (fold-merged who less? key as bs take state finish)
      (define (first-key items) (and (pair? items) (key (car items))))
      (list-length who as)
      (list-length who bs)
      (let loop ((as as) (key-a (first-key as)) (bs bs) (key-b (first-key bs)) (state state))
        (cond ((null? as) (finish state bs))
              ((null? bs) (finish state as))
              ((less? key-b key-a)
               (let ((rest (cdr bs))) (loop as key-a rest (first-key rest) (take bs state))))
              (else
               (let ((rest (cdr as))) (loop rest (first-key rest) bs key-b (take as state)))))))

    ;; The result shares no pair with the arguments.
    (define (merge-lists who less? key as bs)
      (fold-merged who less? key as bs
                   (lambda (pair reversed) (cons (car pair) reversed))
                   '()
                   (lambda (reversed rest) (append-reverse who reversed (list-copy rest)))))

    (define (merge-lists! who less? key as bs)
      (let ((anchor (cons #f '())))
        (fold-merged who less? key as bs
                     (lambda (pair last) (set-cdr! last pair) pair)
                     anchor
                     (lambda (last rest) (set-cdr! last rest) (cdr anchor)))))))
