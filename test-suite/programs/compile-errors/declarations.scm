;; compile-error: unknown declaration `fixnun`
;; compile-error: did you mean `fixnum`?
;; compile-error: unknown type `flaot`
;; compile-error: malformed type `(integer 1 2 3)`
;; compile-error: no integer is of the type (integer 2 1)
;; compile-error: a bound is an exact integer or *, not 1.5
;; compile-error: a byte has from 1 to 4096 bits, not 0
;; compile-error: no array has elements of type `string`
;; compile-error: malformed dimensions `(2 -1)`
;; compile-error: malformed `type` declaration
;; compile-error: (string) declares the type of no variable
;; compile-error: expected a declaration, but found speed
;; compile-error: unbound name `y` in a declaration
;; compile-error: cannot declare `if`, which is not a variable
;; compile-error: unknown quality `sped`
;; compile-error: `safety` is 0, 1, 2 or 3, not 4
;; compile-error: unknown kind of explanation `:box`
;; compile-error: `:types` is t or nil, not yes
;; compile-error: unknown promise `no-calls`
;; compile-error: misplaced `declare`
;; compile-error: misplaced `declaim`
;; compile-error: a body needs an expression after its declarations
;; compile-error: cannot declaim the type of an imported variable
;; compile-error: malformed `the`
(import (scheme base) (vivace declare))

(define (faulty x)
  (declare (fixnun x) (type flaot x) (type (integer 1 2 3) x) (type (integer 2 1) x)
           (type (integer 1.5 *) x) (type (unsigned-byte 0) x)
           (type (simple-array string 1) x) (type (array t (2 -1)) x)
           (type fixnum) (string) speed (fixnum y) (inline if)
           (optimize (sped 3)) (optimize (safety 4))
           (:explain :box) (:explain (:types yes)) (:require no-calls))
  (display-late)
  (declare (fixnum x))
  (declaim (optimize speed))
  (the fixnum))

(define (display-late) (declare (optimize speed)))
(declaim (function map))
