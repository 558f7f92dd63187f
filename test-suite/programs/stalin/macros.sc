;; The syntax of -s, -x and -q, over a small search library of the program's own.
;; args: -v -n 3 -add 1.5 -add 2 in a b
;; flags: -I lib
;; stdout: checked
(include "expect")

(define (fail) (panic "no choice is left"))
(define *fail?* #t)
(define (a-boolean)
  (call-with-current-continuation
   (lambda (return)
     (let ((outer fail))
       (set! fail (lambda () (set! fail outer) (if *fail?* (return #f) (fail))))
       #t))))

(in-package :test)
(foreign-define answer 42)
(foreign-function text-length (STRING) UNSIGNED-LONG "strlen")
(foreign-function release ((POINTER STRUCT)) VOID "free")
(release (integer->pointer 0))
(expect (+ answer (text-length "abc")) 45)

(define-structure cell value next)
(define cell (make-cell 1 '()))
(set-cell-next! cell 2)
(expect (list (cell? cell) (cell? 1) (cell-value cell) (cell-next cell)) '(#t #f 1 2))

(expect (all-values (let ((x (either 1 2 3))) (when (= x 2) (fail)) x)) '(1 3))
(expect (all-values (local-set-cell-value! cell (either 5 6)) (cell-value cell)) '(5 6))
(expect (cell-value cell) 1)
(expect (list (one-value (either 7 8)) (one-value (either) 'none)) '(7 none))
(expect (let ((n 0)) (list (local-one-value (begin (local-set! n (either 4 5)) n)) n)) '(4 0))
(expect (list (possibly? (even? (either 1 2))) (necessarily? (even? (either 2 3)))
              (necessarily? (either 1 2)))
        '(#t #f 2))
(expect (let ((n 0)) (while (< n 3) (set! n (+ n 1))) (parallel-call + n 1)) 4)

(define actions '())
(define (define-button column row label bold? action) (set! actions (cons action actions)))
(define (redraw-buttons))
(define mode 'b)
(define-cycle-button 0 0 mode (lambda () #f) (a "A") (b "B"))
((car actions))
(expect mode 'a)

(define-command (main (at-most-one ("v" verbose?) ("q" quiet?))
                      (exactly-one ("n" n? (n "count" integer-argument 0)))
                      (any-number ("add" add? (terms "x" real-argument)))
                      (required (input "file" string-argument))
                      (optional (output "file" string-argument "-"))
                      (rest (others "file" string-argument)))
  (expect (list verbose? quiet? n terms input output others) '(#t #f 3 (2.0 1.5) "in" "a" ("b"))))

(report)
