;; stderr: uncaught-object.scm:5:1: error: uncaught exception: (oops "a")
;; exit: 70
(import (scheme base))

(raise (list 'oops "a"))
