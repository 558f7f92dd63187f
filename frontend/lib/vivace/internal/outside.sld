;; Stands for unknown code, so that procedures which nothing calls can be explained and listed.
;;
;; A program that includes it is compiled but never run. Flow analysis ignores order, so one variable
;; comes to hold everything: data of every type, the procedures, and whatever they return.
(define-library (vivace internal outside)
  (import (scheme base)
          (only (vivace array) make-array)
          (only (srfi 69) make-hash-table hash-table-set!)
          (only (vivace primitives) %never-inline %fresh-datum))
  (export anything hand-over! call-everything)
  (begin
    (define world #f)

    (define (anything)
      (%never-inline)
      world)

    (define (hand-over! value)
      (%never-inline)
      (set! world value))

    (define-syntax hand-over-each!
      (syntax-rules ()
        ((_ value ...) (begin (when (anything) (hand-over! value)) ...))))

    (define-syntax unknown-procedure
      (syntax-rules ()
        ((_) (lambda arguments (hand-over! arguments) (anything)))))

    (define (call-everything)
      (hand-over! (%fresh-datum world))
      (hand-over-each!
       (if #f #f)
       (cons (anything) (anything))
       (vector (anything))
       (make-array (anything) (anything) (anything))
       (open-input-string "")
       (open-output-string)
       (let ((table (make-hash-table))) (hash-table-set! table (anything) (anything)) table)
       ;; More than a call would tell apart by testing.
       (unknown-procedure) (unknown-procedure) (unknown-procedure) (unknown-procedure)
       (unknown-procedure)
       (apply (anything) (anything))))))
