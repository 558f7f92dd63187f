;; SRFI 26: procedures made by leaving slots in a call.
(define-library (srfi 26)
  (import (vivace internal syntax)
          (vivace internal control))
  (export cut cute)
  (begin
    (define-syntax cut
      (syntax-rules ()
        ((_ item0 item ...) (gather-slots #f () () () item0 item ...))))

    (define-syntax cute
      (syntax-rules ()
        ((_ item0 item ...) (gather-slots #t () () () item0 item ...))))

    ;; (gather-slots EARLY? BINDINGS PARAMETERS CALL ITEM ...) moves each item to the call. If
    ;; EARLY?, an expression is evaluated once, by a binding outside the procedure.
    (define-syntax gather-slots
      (syntax-rules (<> <...>)
        ((_ early? bindings parameters call)
         (let bindings (lambda parameters call)))
        ((_ early? bindings (parameter ...) (part ...) <...>)
         (let bindings (lambda (parameter ... . rest) (apply part ... rest))))
        ((_ early? bindings parameters call <...> item ...)
         (syntax-error "<...> must be the last slot"))
        ((_ early? bindings (parameter ...) (part ...) <> item ...)
         (gather-slots early? bindings (parameter ... slot) (part ... slot) item ...))
        ((_ #t (binding ...) parameters (part ...) expression item ...)
         (gather-slots #t (binding ... (value expression)) parameters (part ... value) item ...))
        ((_ #f bindings parameters (part ...) expression item ...)
         (gather-slots #f bindings parameters (part ... expression) item ...))))))
