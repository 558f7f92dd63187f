;; Deleting runs of equal neighbours. The first of each run stays.

(define (list-delete-neighbor-dups same? items)
  (walk-list 'list-delete-neighbor-dups next ((pair items) (kept '())) (reverse kept)
    (next (if (and (pair? kept) (same? (car kept) (car pair)))
              kept
              (cons (car pair) kept)))))

(define (list-delete-neighbor-dups! same? items)
  (walk-list 'list-delete-neighbor-dups! next ((pair items) (last #f)) items
    (cond ((and last (same? (car last) (car pair)))
           (set-cdr! last (cdr pair))
           (next last))
          (else (next pair)))))

;; Returns the end of the elements that stay.
(define (pack-range! same? items start end)
  (let loop ((index start) (at start))
    (cond ((%fx= index end) at)
          ((and (%fx< start at) (same? (vector-ref items (%fx- at 1)) (vector-ref items index)))
           (loop (%fx+ index 1) at))
          (else (vector-set! items at (vector-ref items index))
                (loop (%fx+ index 1) (%fx+ at 1))))))

(define-ranged (vector-delete-neighbor-dups! same? items) (start end (vector-size items))
  (pack-range! same? items start end))

(define-ranged (vector-delete-neighbor-dups same? items) (start end (vector-size items))
  (let ((copy (subvector items start end)))
    (subvector copy 0 (pack-range! same? copy 0 (vector-length copy)))))
