;; `string->number` raises no error, and gives #f or a number that can be written and read back.
(import (scheme base) (afl))

(define (check text radix)
  (let ((number (string->number text radix)))
    (when number
      (let* ((radix (if (or (exact? number) (memv radix '(2 8 16))) radix 10))
             (copy (string->number (number->string number radix) radix)))
        (unless (eqv? copy number)
          (error "it reads back differently:" text radix number copy))))))

(for-each-input
 (lambda (port)
   (let ((text (read-line port)))
     (when (string? text)
       (for-each (lambda (radix) (check text radix)) '(10 2 3 8 16 19 36))))))
