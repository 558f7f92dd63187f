;; The syntax of Stalin's option -t, which only its own source uses.
(define-library (vivace internal stalin compiler)
  (import (vivace internal syntax))
  (export define-primitive-procedure)
  (begin
    ;; A procedure whose body sees each parameter by its plain name.
    (define-syntax method
      (syntax-rules ()
        ((_ (parameter ...) body) (lambda ((%name parameter) ...) body))))

    (define-syntax define-primitive-procedure
      (syntax-rules ()
        ((_ name arity argument-types consequent alternative propagation promotion code)
         (set! (%name "*primitive-procedure-handlers*")
               (cons (cons 'name
                           ((%name "make-primitive-procedure")
                            arity
                            (method (y u0 w0) argument-types)
                            (method (y u0 n w0) consequent)
                            (method (y u0 n w0) alternative)
                            (method (y u0 propagate-result! propagate-type-predicate! w0)
                                    propagation)
                            (method (r y u0 ws w w0 w1 w2 w3) promotion)
                            (method (r y u0 ts ws t w compile-type-predicate
                                       t0 w0 t1 w1 t2 w2 t3 w3)
                                    code)))
                     (%name "*primitive-procedure-handlers*"))))))))
