;; compile-error: ambiguous methods: neither is more specific for (meet <integer> <string>)
;; compile-error: this method also applies
;; compile-error: ambiguous next method: it could be
;; compile-error: the method (size <pair>) is defined twice
;; compile-error: `size` takes 1 argument, but this method has 2
;; compile-error: `<strnig>` is not a class
;; compile-error: did you mean `<string>`?
;; compile-error: `weight` is not a generic procedure
;; compile-error: `size` is already defined
;; compile-error: malformed `define-generic`
;; compile-error: malformed `define-method`
;; compile-error: `define-method` belongs at top level
;; compile-error: `next-method` belongs in the body of a method
;; compile-error: `next-method` takes no operands, or one for each parameter
;; compile-error: `<pair>` is a class, not a value
(import (scheme base) (vivace generic))

(define-generic (meet a b))
(define-method (meet (a <integer>) b) 1)
(define-method (meet (a <number>) (b <string>)) 2)

(define-generic (join a b))
(define-method (join (a <char>) b) 1)
(define-method (join a (b <char>)) 2)
(define-method (join (a <char>) (b <char>)) (next-method))

(define-generic (size x))
(define-generic (size y))
(define-generic (total . parts))
(define-method (size (x <pair>)) 1)
(define-method (size (y <pair>)) 2)
(define-method (size x y) 3)
(define-method (size (x <strnig>)) 4)
(define-method (size (x <null> <pair>)) 5)
(define-method (size (x <char>)) (next-method x x))
(define-method (weight x) 6)

(define (local)
  (define-method (size (x <symbol>)) 7)
  (next-method)
  <pair>)
