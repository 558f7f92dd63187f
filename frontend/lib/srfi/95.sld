;; SRFI 95: sorting and merging of lists, vectors and strings, with an optional key.
(define-library (srfi 95)
  (import (scheme base)
          (scheme case-lambda)
          (only (vivace internal control) wrong-argument)
          (vivace internal sorting))
  (export sorted? merge merge! sort sort!)
  (begin
    (define-syntax define-keyed
      (syntax-rules ()
        ((_ (name parameter ...) key body)
         (define name
           (case-lambda
             ((parameter ...) (let ((key identity)) body))
             ((parameter ... key) body))))))

    (define-keyed (merge as bs less?) key (merge-lists 'merge less? key as bs))
    (define-keyed (merge! as bs less?) key (merge-lists! 'merge! less? key as bs))

    ;; A new vector of the elements.
    (define (elements who sequence)
      (cond ((vector? sequence) (vector-copy sequence))
            ((string? sequence) (string->vector sequence))
            ((list? sequence) (list->vector sequence))
            (else (wrong-argument who "a list, a vector or a string" sequence))))

    (define-keyed (sorted? sequence less?) key
      (if (or (vector? sequence) (string? sequence))
          (let ((items (if (string? sequence) (string->vector sequence) sequence)))
            (range-in-order? less? key items 0 (vector-length items)))
          (list-in-order? 'sorted? less? key sequence)))

    ;; Each element is paired with its key, so that the key is computed once.
    (define (sort-by-key less? key items)
      (vector-map cdr
                  (sort-in-place! (lambda (a b) (less? (car a) (car b)))
                                  (vector-map (lambda (item) (cons (key item) item)) items))))

    (define (sequence-like sequence items)
      (cond ((vector? sequence) items)
            ((string? sequence) (vector->string items))
            (else (vector->list items))))

    ;; A list keeps its pairs in their order, so every reference to it sees the sorted list.
    (define (overwrite! sequence items)
      (cond ((vector? sequence) (vector-copy! sequence 0 items))
            ((string? sequence) (string-copy! sequence 0 (vector->string items)))
            (else (let ((pair sequence))
                    (vector-for-each (lambda (item)
                                       (set-car! pair item)
                                       (set! pair (cdr pair)))
                                     items))))
      sequence)

    (define-syntax define-sort
      (syntax-rules ()
        ((_ name deliver)
         (define name
           (case-lambda
             ((sequence less?)
              (deliver sequence (sort-in-place! less? (elements 'name sequence))))
             ((sequence less? key)
              (deliver sequence (sort-by-key less? key (elements 'name sequence)))))))))

    (define-sort sort sequence-like)
    (define-sort sort! overwrite!)))
