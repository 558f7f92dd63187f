;; Folding, unfolding and mapping.

(define-list-traversal (fold combine initial) (next call) ((state initial)) state
  (next (call combine state)))

(define-list-traversal (fold-right combine initial) (next call) () initial
  (call combine (next)))

(define-list-traversal (count counts?) (next call) ((total 0)) total
  (next (if (call counts?) (%fx+ total 1) total)))

(define (reduce combine identity items)
  (if (pair? items)
      (walk-list 'reduce next ((pair (cdr items)) (state (car items))) state
        (next (combine (car pair) state)))
      (if (null? items) identity (wrong-argument 'reduce "a list" items))))

(define (reduce-right combine identity items)
  (walk-list 'reduce-right next ((pair items)) identity
    (if (null? (cdr pair)) (car pair) (combine (car pair) (next)))))

;; ---- Over pairs. The next pairs are fetched before the call, which may change the cdrs. ----

(define pair-fold
  (case-lambda
    ((combine initial items)
     (walk-list 'pair-fold next ((pair items) (state initial)) state
       (next (combine pair state))))
    ((combine initial first . others)
     (let loop ((lists (cons first others)) (state initial))
       (if (all-pairs? 'pair-fold lists)
           (loop (cdrs lists) (apply combine (append lists (list state))))
           state)))))

(define (pair-fold-right combine initial first . others)
  (let loop ((lists (cons first others)))
    (if (all-pairs? 'pair-fold-right lists)
        (apply combine (append lists (list (loop (cdrs lists)))))
        initial)))

(define pair-for-each
  (case-lambda
    ((procedure items)
     (pair-fold (lambda (pair nothing) (procedure pair) nothing) (if #f #f) items))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (when (all-pairs? 'pair-for-each lists)
         (let ((rests (cdrs lists)))
           (apply procedure lists)
           (loop rests)))))))

;; ---- Unfolding ----

(define (unfold-onto stop? element successor seed make-tail)
  (let loop ((seed seed))
    (if (stop? seed)
        (make-tail seed)
        (let ((item (element seed)))
          (cons item (loop (successor seed)))))))

(define unfold
  (case-lambda
    ((stop? element successor seed) (unfold-onto stop? element successor seed (lambda (seed) '())))
    ((stop? element successor seed make-tail)
     (unfold-onto stop? element successor seed make-tail))))

(define (unfold-right-onto stop? element successor seed tail)
  (do ((items tail (cons (element seed) items))
       (seed seed (successor seed)))
      ((stop? seed) items)))

(define unfold-right
  (case-lambda
    ((stop? element successor seed) (unfold-right-onto stop? element successor seed '()))
    ((stop? element successor seed tail) (unfold-right-onto stop? element successor seed tail))))

;; ---- Mapping ----

(define-list-traversal (append-map procedure) (next call last?) () '()
  (let ((part (call procedure)))
    (if (last?) part (append part (next)))))

(define-list-traversal (filter-map procedure) (next call) () '()
  (let ((item (call procedure)))
    (if item (cons item (next)) (next))))

(define-list-traversal (map-into! target procedure) (next call) ((pair target)) target
  (set-car! pair (call procedure))
  (next (cdr pair)))

(define map!
  (case-lambda
    ((procedure items) (map-into! items procedure items))
    ((procedure items . others) (apply map-into! items procedure items others))))
