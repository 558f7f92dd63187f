;; compile-error: `dobule` is not a C type
;; compile-error: did you mean `double`?
;; compile-error: use `void*` for any other pointer
;; compile-error: no value can be given to C as void
;; compile-error: no value can be taken from C as file*
;; compile-error: "sin(x)" is not a C identifier
;; compile-error: expected a C name as a string, but found cos
;; compile-error: expected a list of C types, but found int
;; compile-error: a callback cannot be variadic
;; compile-error: expected (function (parameter-type ...) result-type), but found (function int)
;; compile-error: there is no size of void
(import (scheme base) (vivace foreign))

(foreign-procedure (dobule) double "sin")
(foreign-procedure (int*) void "f")
(foreign-procedure (void) int "rand")
(foreign-procedure () file* "tmpfile")
(foreign-procedure (double) double "sin(x)")
(foreign-procedure (double) double cos)
(foreign-procedure int int "abs")
(foreign-callback (int ...) void list)
(foreign-procedure ((function int)) void "f")
(size-of void)
