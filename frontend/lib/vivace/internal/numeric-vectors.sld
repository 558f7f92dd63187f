;; The parent types of the arrays that are records, through which `write`, `equal?` and C see them.
(define-library (vivace internal numeric-vectors)
  (import (vivace internal syntax))
  (export array-record? array-record-tag array-record-store array-record-size array-record->list
          same-array-form?
          <numeric-vector>
          <grid> grid? grid-dimensions grid-rank-2? grid-rank-3? grid-first grid-second grid-third)
  (begin
    (define-record-type <array-record> #f array-record?
      ;; A symbol such as `f64`.
      (tag array-record-tag)
      ;; Takes the store and an index.
      (load array-record-load)
      ;; A vector, a string or a bytevector, with the elements in row-major order.
      (store array-record-store)
      (size array-record-size))

    ;; An array of rank one.
    (define-record-type (<numeric-vector> <array-record>) #f #f)

    ;; An array of any other rank. The fields after the list repeat parts of it: they are loaded
    ;; once for a whole loop, and flow analysis often knows the two booleans.
    (define-record-type (<grid> <array-record>) #f grid?
      (dimensions grid-dimensions)
      (rank-2? grid-rank-2?)
      (rank-3? grid-rank-3?)
      (first grid-first)
      (second grid-second)
      (third grid-third))

    (define (dimensions-of array)
      (if (grid? array) (grid-dimensions array) (cons (array-record-size array) '())))

    ;; The elements, in lists that nest as deep as the rank.
    (define (array-record->list array)
      (let nest ((dimensions (dimensions-of array)) (index 0))
        (if (null? dimensions)
            ((array-record-load array) (array-record-store array) index)
            (let ((start (%fx* index (car dimensions))))
              (do ((offset (%fx- (car dimensions) 1) (%fx- offset 1))
                   (items '() (cons (nest (cdr dimensions) (%fx+ start offset)) items)))
                  ((%fx< offset 0) items))))))

    ;; Whether `other` has the same element type and dimensions.
    (define (same-array-form? array other)
      (and (array-record? other)
           (eq? (array-record-tag array) (array-record-tag other))
           (let loop ((a (dimensions-of array)) (b (dimensions-of other)))
             (if (and (pair? a) (pair? b))
                 (and (eq? (car a) (car b)) (loop (cdr a) (cdr b)))
                 (eq? a b)))))))
