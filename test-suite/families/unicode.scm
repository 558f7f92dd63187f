;; Strings and characters in Greek, Cyrillic and Japanese.

(import (scheme base) (scheme read) (scheme write) (scheme char))
(include "common/jobs.scm")

(define alphabet mixed-scripts)
(include "common/text.scm")
