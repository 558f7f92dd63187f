;; compile-error: (a) imports (b) imports (a)
;; compile-error: did you mean `(scheme write)`?
;; compile-error: does not export `kar`
;; compile-error: `missing` is exported but not defined
;; compile-error: cannot find the library (no such)
(define-library (a) (import (b)))
(define-library (b) (import (a)))
(define-library (c) (export missing))
(import (a) (scheme wirte) (only (scheme base) kar) (c) (no such))
