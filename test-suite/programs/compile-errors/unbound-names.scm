;; compile-error: unbound-names.scm:10:15
;; compile-error: did you mean `length`?
;; compile-error: (import (scheme write))
;; compile-error: did you mean `total`?
;; compile-error: unbound name `helper`
;; compile-error: in this use of a macro
(import (scheme base))

(define (size items total)
  (+ 1 totla (lenght items)))
(display (size '() 0))
(define-syntax assist (syntax-rules () ((_ x) (helper x))))
(assist 1)
