;; Hash tables whose keys are compared with `eq?`.
(define-library (vivace internal identity-table)
  (import (vivace internal syntax)
          (vivace internal table))
  (export (rename make-table make-identity-table)
          identity-table-ref identity-table-set!)
  (begin
    (define (identity-table-ref table key default)
      (let ((position (table-find-identical table key)))
        (if position (table-value table position) default)))

    (define (identity-table-set! table key value)
      (let ((position (table-find-identical table key)))
        (if position
            (set-table-value! table position value)
            (table-add-identical! table key value))))))
