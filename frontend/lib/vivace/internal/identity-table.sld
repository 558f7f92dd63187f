;; Hash tables whose keys are compared with `eq?`.
(define-library (vivace internal identity-table)
  (import (vivace internal syntax)
          (vivace internal table))
  (export (rename make-table make-identity-table)
          (rename table-count identity-table-count)
          identity-table-ref identity-table-set! identity-table-delete!)
  (begin
    (define (identity-table-ref table key default)
      (let ((position (table-find-identical table key)))
        (if position (table-value table position) default)))

    (define (identity-table-set! table key value)
      (let ((position (table-find-identical table key)))
        (if position
            (set-table-value! table position value)
            (table-add-identical! table key value))))

    (define (identity-table-delete! table key)
      (let ((position (table-find-identical table key)))
        (when position (table-remove! table position))))))
