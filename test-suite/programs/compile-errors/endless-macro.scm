;; compile-error: macro expansion is nested too deeply
(define-syntax forever (syntax-rules () ((_ x) (list (forever x)))))
(forever 1)
