;; The standard ports, arguments, the environment, time and exit.
;; args: one λ
;; env: GREETING=a=é
;; stdin: (a b) rest
;; stdin: xy
;; stdout: ((a b) " rest" 120 #\y)
;; stdout: (("one" "λ") "a=é" #f ("GREETING" . "a=é"))
;; stdout: (#t #t #t)
;; stdout: unwound
;; stderr: noted
;; exit: 3
(import (scheme base) (scheme process-context) (scheme read) (scheme time) (scheme write))

(define (show . items) (write items) (newline))

(show (read) (read-line) (read-u8) (read-char))
(show (cdr (command-line))
      (get-environment-variable "GREETING")
      (get-environment-variable "GREETING=a")
      (assoc "GREETING" (get-environment-variables)))
(let ((start (current-jiffy)))
  (show (<= start (current-jiffy)) (exact-integer? (jiffies-per-second)) (> (current-second) 1e9)))
(display "noted" (current-error-port))
(dynamic-wind (lambda () #f)
              (lambda () (exit 3))
              (lambda () (display "unwound\n")))
