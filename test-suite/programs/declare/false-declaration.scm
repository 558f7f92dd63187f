;; The error names the variable, its type, the value and the place where it arrives.
;; stdin: 1.5
;; stderr: false-declaration.scm:9:5: error: total: expected the declared type fixnum, got 2.5
;; exit: 70
(define (add-input)
  (let ((total 1))
    (declare (fixnum total))
    (display "")
    (set! total (+ total (read)))
    total))

(display (add-input))
