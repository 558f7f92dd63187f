;; `map` and `for-each`.

;; The result is built on the way out of a recursion, with no store into a pair, because
;; re-entering a continuation must not alter a list that was already returned.
(define-list-traversal (map procedure) (next call) () '()
  (let ((item (call procedure)))
    (cons item (next))))

(define-list-traversal (for-each procedure) (next call) () (if #f #f)
  (call procedure)
  (next))
