;; Selection in expected linear time, by repeated partition.

(define (swap! items i j)
  (let ((item (vector-ref items i)))
    (vector-set! items i (vector-ref items j))
    (vector-set! items j item)))

;; Reorders a range so that `target` holds what it would after a sort, with nothing greater before
;; it and nothing less after it. Elements equal to the pivot gather in the middle, from `low` to
;; `high`. The pivot is never compared with itself, so each round shrinks the range.
(define (settle! less? items target start end)
  (let narrow ((start start) (end end) (seed 1))
    (when (%fx< 1 (%fx- end start))
      (let ((seed (scramble (%fx*/wrapping (%fx+ seed end) 40503))))
        (swap! items start (%fx+ start (%fxmodulo seed (%fx- end start))))
        (let ((pivot (vector-ref items start)))
          (let partition ((low start) (index (%fx+ start 1)) (high end))
            (cond ((%fx= index high)
                   (cond ((%fx< target low) (narrow start low seed))
                         ((%fx<= high target) (narrow high end seed))))
                  ((less? (vector-ref items index) pivot)
                   (swap! items low index)
                   (partition (%fx+ low 1) (%fx+ index 1) high))
                  ((less? pivot (vector-ref items index))
                   (swap! items index (%fx- high 1))
                   (partition low index (%fx- high 1)))
                  (else (partition low (%fx+ index 1) high)))))))))

(define-ranged (vector-select! less? items k) (start end (vector-size items))
  (check-index 'vector-select! k (%fx- end start))
  (settle! less? items (%fx+ start k) start end)
  (vector-ref items (%fx+ start k)))

(define-ranged (vector-separate! less? items k) (start end (vector-size items))
  (check-index 'vector-separate! k (%fx+ (%fx- end start) 1))
  (settle! less? items (%fx+ start k) start end))

(define (arithmetic-mean a b) (/ (+ a b) 2))

;; `kth` gives the element that has k others before it.
(define (median count kth empty mean)
  (let ((middle (%fxshift-right count 1)))
    (cond ((%fx= count 0) empty)
          ((odd? count) (kth middle))
          (else (mean (kth (%fx- middle 1)) (kth middle))))))

(define (median-by-selection less? items empty mean)
  (let ((copy (subvector items 0 (vector-size 'vector-find-median items))))
    (median (vector-length copy) (lambda (k) (vector-select! less? copy k)) empty mean)))

(define (median-by-sorting! less? items empty mean)
  (let ((count (vector-size 'vector-find-median! items)))
    (vector-sort! less? items)
    (median count (lambda (k) (vector-ref items k)) empty mean)))

(define vector-find-median
  (case-lambda
    ((less? items empty) (median-by-selection less? items empty arithmetic-mean))
    ((less? items empty mean) (median-by-selection less? items empty mean))))

(define vector-find-median!
  (case-lambda
    ((less? items empty) (median-by-sorting! less? items empty arithmetic-mean))
    ((less? items empty mean) (median-by-sorting! less? items empty mean))))
