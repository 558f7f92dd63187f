(import (scheme base) (scheme case-lambda) (scheme complex) (scheme inexact) (scheme lazy)
        (scheme read) (only (vivace primitives) %never-inline))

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

;; Far less to compile than `write`.
(define (print value)
  (%never-inline)
  (cond ((number? value) (print-text (number->string value)))
        ((symbol? value) (print-text (symbol->string value)))
        ((string? value) (print-text value))
        ((char? value) (print-text "#\\") (print (char->integer value)))
        ((boolean? value) (print-text (if value "#t" "#f")))
        ((tag? value) (print (tag-name value)))
        ((null? value) (print-text ")"))
        ((pair? value) (print-text "(") (note (car value)) (print (cdr value)))
        ((vector? value) (print-text "#") (print (vector->list value)))
        (else (print-text "?"))))

(define (print-text text)
  (%never-inline)
  (write-string text))

(define (note value)
  (print value)
  (print-text " ")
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
  (print-text "\n"))
