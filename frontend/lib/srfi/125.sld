;; SRFI 125: intermediate hash tables. What needs comparators is here; the rest is shared.
(define-library (srfi 125)
  (import (scheme base)
          (scheme case-lambda)
          (srfi 128)
          (only (srfi 69) hash-table-exists? hash-table-merge! hash-by-identity)
          (rename (only (srfi 128) default-hash) (default-hash hash))
          (only (vivace internal control) raise-error)
          (vivace internal hash-tables))
  (include-library-declarations "125/exports.scm")
  (begin
    (define (table-from-comparator comparator)
      (unless (comparator-hashable? comparator)
        (raise-error 'make-hash-table "the comparator has no hash function:" comparator))
      (let ((hash (comparator-hash-function comparator)))
        (hash-table-with 'make-hash-table (comparator-equality-predicate comparator) hash hash)))

    ;; A capacity or a request for weakness among the options is a hint, and is ignored.
    (define (make-hash-table equality . options)
      (cond ((comparator? equality) (table-from-comparator equality))
            ((and (pair? options) (procedure? (car options)))
             (hash-table-with 'make-hash-table equality (car options) (car options)))
            (else
             (hash-table-with-standard-hash
              'make-hash-table equality
              (lambda ()
                (raise-error 'make-hash-table "the equivalence needs a hash function"))))))

    (define (hash-table comparator . keys-and-values)
      (let ((table (make-hash-table comparator)))
        (apply hash-table-set! table keys-and-values)
        table))

    (define (hash-table-unfold stop? mapper successor seed . arguments)
      (let ((table (apply make-hash-table arguments)))
        (do ((seed seed (successor seed)))
            ((stop? seed) table)
          (let-values (((key value) (mapper seed)))
            (hash-table-set! table key value)))))

    (define (alist->hash-table alist . arguments)
      (add-alist! (apply make-hash-table arguments) alist))

    (define (hash-table=? value-comparator a b)
      (define (differs? key value)
        (hash-table-ref b key
                        (lambda () #t)
                        (lambda (other) (not (=? value-comparator value other)))))
      (and (= (hash-table-size a) (hash-table-size b))
           (not (hash-table-find differs? a (lambda () #f)))))

    (define (map-into! result procedure table)
      (hash-table-for-each (lambda (key value) (hash-table-set! result key (procedure value)))
                           table)
      result)

    (define hash-table-map
      (case-lambda
        ((procedure table) (map-into! (hash-table-empty-copy table) procedure table))
        ((procedure comparator table) (map-into! (make-hash-table comparator) procedure table))))))
