;; Ports and C's streams share their files, and C's exit loses no output.
;; stdout: one two three
;; stdout: (#\a "b" #\c "d" #f)
;; stdout: last
;; exit: 3
(import (scheme base) (scheme file) (scheme write) (vivace foreign))

(define fputs (foreign-procedure (char* file*) int "fputs"))
(define fgetc (foreign-procedure (file*) char "fgetc"))
(define fclose (foreign-procedure (file*) int "fclose"))
(define open-for-reading (foreign-procedure (char* char*) input-port "fopen" "stdio"))
(define open-for-writing (foreign-procedure (char* char*) output-port "fopen"))

(display "one ")
(fputs "two " (current-output-port))
(display "three\n")

(let ((port (open-for-writing "letters" "w")))
  (write-char #\a port)
  (fputs "bc" port)
  (write-char #\d port)
  (fclose port))

(let* ((port (open-for-reading "letters" "r"))
       (a (fgetc port))
       (b (read-string 1 port))
       (c (fgetc port)))
  (write (list a b c (read-line port) (open-for-reading "missing" "r")))
  (newline))

(display "last\n")
((foreign-procedure (int) no-return "exit") 3)
