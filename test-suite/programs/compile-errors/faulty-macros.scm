;; compile-error: `x` is followed by fewer ellipses
;; compile-error: no pattern variable in it repeats
;; compile-error: `a` appears twice
;; compile-error: no rule matches (swap! 1)
;; compile-error: their lengths differ
;; compile-error: expected a pair, not 5
(import (scheme base))

(define-syntax too-few (syntax-rules () ((_ x ...) x)))
(define-syntax too-many (syntax-rules () ((_ x) (x ...))))
(define-syntax twice (syntax-rules () ((_ a a) a)))
(define-syntax swap! (syntax-rules () ((_ a b) (list b a))))
(swap! 1)
(define-syntax zip (syntax-rules () ((_ (a ...) (b ...)) '((a b) ...))))
(zip (1 2) (3))
(define-syntax head
  (syntax-rules () ((_ (a . b)) a) ((_ other) (syntax-error "expected a pair, not" other))))
(head 5)
