;; The parent type of SRFI 4's vectors, through which `write` and `equal?` see their elements.
(define-library (vivace internal numeric-vectors)
  (import (vivace internal syntax))
  (export <numeric-vector> numeric-vector? numeric-vector-tag numeric-vector->list
          same-numeric-vector?)
  (begin
    (define-record-type <numeric-vector> #f numeric-vector?
      ;; A symbol such as `f64`.
      (tag numeric-vector-tag)
      (->list numeric-vector-lister))

    (define (numeric-vector->list numbers)
      ((numeric-vector-lister numbers) numbers))

    (define (same-numeric-vector? numbers other)
      (and (numeric-vector? other)
           (eq? (numeric-vector-tag numbers) (numeric-vector-tag other))
           (let loop ((a (numeric-vector->list numbers)) (b (numeric-vector->list other)))
             (if (and (pair? a) (pair? b))
                 (and (eqv? (car a) (car b)) (loop (cdr a) (cdr b)))
                 (eq? a b)))))))
