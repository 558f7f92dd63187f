;; SRFI 111: boxes.
(define-library (srfi 111)
  (import (vivace internal syntax))
  (export box box? unbox set-box!)
  (begin
    (define-record-type <box>
      (box content)
      box?
      (content unbox set-box!))))
