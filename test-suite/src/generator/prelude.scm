(import (scheme base) (scheme case-lambda) (scheme complex) (scheme inexact) (scheme lazy)
        (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define-record-type tag (make-tag name) tag? (name tag-name))

(define setting (make-parameter 1))

;; Mixes its argument with every other, as far as flow analysis can tell.
(define hidden (vector #f))
(define (hide value)
  (vector-set! hidden 0 value)
  (vector-ref hidden 0))

(define inputs (vector 0 0.5 'none))
(define (input value)
  (%never-inline)
  (vector-set! inputs 0 value)
  (vector-ref inputs 0))

(define (expose value) value)

(define (printable value)
  (cond ((tag? value) (tag-name value))
        ((pair? value) (cons (printable (car value)) (printable (cdr value))))
        (else value)))

(define (note value)
  (write (printable value))
  (write-char #\space)
  value)

;; Where code that must not print leaves its values.
(define revealed (make-vector 12 0))

;; `label` is on the root stack while the thunk runs, and must be found there unharmed.
(define (report name thunk)
  (note (guard (raised ((or (number? raised) (symbol? raised)) (list 'raised raised))
                       (else 'error))
          (let* ((label (hide (list name))) (result (thunk)))
            (cons label result))))
  (note (vector->list revealed))
  (vector-fill! revealed 0)
  (newline))
