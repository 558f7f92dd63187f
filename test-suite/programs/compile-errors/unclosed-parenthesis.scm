;; compile-error: unclosed-parenthesis.scm:5:1
;; compile-error: unclosed parenthesis
(define (first) 1)

(define (second)
  (+ 1 1)

(define (third) 3)
