;; Ports on files.

(import (scheme base) (scheme read) (scheme write) (scheme file))
(include "common/jobs.scm")

(define name "file-ports.tmp")
(define short-use-divisor 200)

(define (writing-with open put)
  (when (file-exists? name) (delete-file name))
  (call-with-port (open name) put)
  name)

(define (writing put) (writing-with open-output-file put))
(define (writing-bytes put) (writing-with open-binary-output-file put))
(define (reading name get) (call-with-port (open-input-file name) get))
(define (reading-bytes name get) (call-with-port (open-binary-input-file name) get))

(include "common/ports.scm")
(delete-file name)
