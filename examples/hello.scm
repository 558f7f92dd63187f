;; stdout: Hello, world!
(import (scheme base) (scheme write))

(display "Hello, world!")
(newline)
