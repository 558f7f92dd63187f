;; `map` and `for-each`. `map` builds its result on the way out of a recursion, and stores into no
;; pair, because re-entering a continuation must not alter a list that was already returned.

(define map
  (case-lambda
    ((procedure list)
     (walk-list 'map next ((pair list)) '()
       (let ((item (procedure (car pair))))
         (cons item (next)))))
    ((procedure as bs)
     (let loop ((as as) (bs bs))
       (if (and (pair? as) (pair? bs))
           (let ((item (procedure (car as) (car bs))))
             (cons item (loop (cdr as) (cdr bs))))
           (begin (check-list-end 'map as)
                  (check-list-end 'map bs)
                  '()))))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (if (all-pairs? 'map lists)
           (let ((item (apply procedure (cars lists))))
             (cons item (loop (cdrs lists))))
           '())))))

(define for-each
  (case-lambda
    ((procedure list)
     (walk-list 'for-each next ((pair list)) (if #f #f)
       (procedure (car pair))
       (next)))
    ((procedure as bs)
     (let loop ((as as) (bs bs))
       (if (and (pair? as) (pair? bs))
           (begin (procedure (car as) (car bs))
                  (loop (cdr as) (cdr bs)))
           (begin (check-list-end 'for-each as)
                  (check-list-end 'for-each bs)))))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (when (all-pairs? 'for-each lists)
         (apply procedure (cars lists))
         (loop (cdrs lists)))))))

;; Whether a walk over several lists at once can take another step.
(define (all-pairs? who lists)
  (let loop ((lists lists) (all? #t))
    (if (null? lists)
        all?
        (begin (check-list-end who (car lists))
               (loop (cdr lists) (and all? (pair? (car lists))))))))

(define (cars lists)
  (if (null? lists) '() (cons (caar lists) (cars (cdr lists)))))

(define (cdrs lists)
  (if (null? lists) '() (cons (cdar lists) (cdrs (cdr lists)))))
