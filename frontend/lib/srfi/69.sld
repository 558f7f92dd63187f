;; SRFI 69: basic hash tables. They are the same tables as those of SRFI 125.
(define-library (srfi 69)
  (import (scheme base)
          (scheme case-lambda)
          (vivace internal hashing)
          (vivace internal hash-tables))
  (export make-hash-table hash-table? alist->hash-table
          hash-table-equivalence-function hash-table-hash-function
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          (rename hash-table-contains? hash-table-exists?)
          hash-table-update! hash-table-update!/default
          hash-table-size hash-table-keys hash-table-values hash-table-walk hash-table-fold
          hash-table->alist hash-table-copy (rename hash-table-union! hash-table-merge!)
          (rename equal-hash hash) string-hash string-ci-hash hash-by-identity)
  (begin
    ;; Programs written for this SRFI expect their hash function to be given a bound.
    (define make-hash-table
      (case-lambda
        (() (hash-table-with 'make-hash-table equal? equal-hash equal-hash))
        ((same?) (hash-table-with-standard-hash 'make-hash-table same? (lambda () equal-hash)))
        ((same? hash . options)
         (hash-table-with 'make-hash-table same? hash (lambda (key) (hash key hash-limit))))))

    (define (alist->hash-table alist . arguments)
      (add-alist! (apply make-hash-table arguments) alist))))
