;; Finds the objects that need datum labels. The result is #f or a table for the printer.

(define (cycle-labels datum)
  (and (cyclic? datum) (find-labels datum #f)))

(define (sharing-labels datum)
  (and (compound? datum) (find-labels datum #t)))

(define (shareable? x)
  (or (pair? x)
      (and (vector? x) (%fx< 0 (vector-length x)))
      (and (grid? x) (vector? (array-record-store x)))))

(define (compound? x)
  (or (shareable? x) (error-object? x)))

;; Whether `found?` holds for a part of the compound datum, trying them in the printer's order.
(define (any-part? found? datum)
  (cond ((pair? datum) (or (found? (car datum)) (found? (cdr datum))))
        ((vector? datum)
         (let loop ((i 0))
           (and (%fx< i (vector-length datum))
                (or (found? (vector-ref datum i)) (loop (%fx+ i 1))))))
        ((grid? datum) (any-part? found? (array-record-store datum)))
        (else (or (found? (error-object-message datum)) (found? (error-object-irritants datum))))))

;; Needs no table, and visits what printing an acyclic datum would. A walk of a cyclic one descends
;; for ever along a path that repeats, so Brent's method applies: each object is compared with the
;; last one above it whose depth is a power of two.
(define (cyclic? datum)
  (let walk ((datum datum) (landmark #f) (depth 1))
    (and (compound? datum)
         (or (eq? datum landmark)
             (let ((landmark (if (%fx= (%fxand depth (%fx- depth 1)) 0) datum landmark)))
               (any-part? (lambda (part) (walk part landmark (%fx+ depth 1))) datum))))))

;; An object that is met again while it is open closes a cycle.
(define (find-labels datum all-sharing?)
  (let ((labels (make-identity-table))
        (states (make-identity-table)))
    (let visit ((datum datum))
      (when (compound? datum)
        (let ((state (and (shareable? datum) (identity-table-ref states datum #f))))
          (cond ((not state)
                 (identity-table-set! states datum 'open)
                 (any-part? visit datum)
                 (identity-table-set! states datum 'closed))
                ((or all-sharing? (eq? state 'open))
                 (identity-table-set! labels datum 'wanted)))))
      #f)
    labels))
