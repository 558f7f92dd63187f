;; Stands for unknown code, so that procedures which nothing calls can be explained and listed.
;;
;; A program that includes it is compiled but never run. Flow analysis ignores order, so one variable
;; comes to hold everything: data of every type, the procedures, and whatever they return.
(define-library (vivace internal outside)
  (import (scheme base)
          (srfi 4)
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
      (let ((size (anything)))
        (hand-over-each!
         (if #f #f) (eof-object)
         (cons (anything) (anything)) (vector (anything))
         (open-input-string "") (open-output-string)
         (let ((table (make-hash-table))) (hash-table-set! table (anything) (anything)) table)
         (make-s8vector size) (make-u16vector size) (make-s16vector size)
         (make-u32vector size) (make-s32vector size) (make-u64vector size) (make-s64vector size)
         (make-f32vector size) (make-f64vector size)
         ;; More than a call would tell apart by testing.
         (unknown-procedure) (unknown-procedure) (unknown-procedure) (unknown-procedure)
         (unknown-procedure)
         (apply (anything) (anything)))))))
