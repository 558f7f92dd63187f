;; Strings and characters in ASCII.

(import (scheme base) (scheme read) (scheme write) (scheme char))
(include "common/jobs.scm")

(define alphabet latin)
(include "common/text.scm")
