;; stdout: before
;; stderr: out of cheese
;; exit: 255
(display "before")
(newline)
(panic "out of cheese")
