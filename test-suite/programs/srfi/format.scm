;; SRFIs 28 and 48.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme read) (srfi 28) (srfi 48) (expect))

(define ring (list 1))
(set-cdr! ring ring)
(define long (list 'group (make-list 30 'alpha) (make-list 3 "beta")))

(expect
 ((format "~a ~S~%~~~_~t~c" "a" "b" #\c) "a \"b\"\n~ \tc")
 ((format #f "~d ~x ~o ~b" 10 255 8 5) "10 ff 10 101")
 ((format "~w" ring) "#0=(1 . #0#)")
 ((format "<~?|~k>" "~a~a" '(1 2) "x" '()) "<12|x>")
 ((format "~&a~&~&~a~&" "b\n") "\na\nb\n")
 ((let ((port (open-output-string)))
    (format port "~a" 1)
    (parameterize ((current-output-port port)) (format #t "~a" 2))
    (get-output-string port))
  "12")
 ((format "~5f|~5,2f|~1,2f|~6,1f|~4,3f|~f" 1/2 2/3 99.999 -0.26 "ab" 7)
  "  1/2| 0.67|100.00|  -0.3|  ab|7")
 ((format "~1,1f ~1,2f ~1,2f" 1-2i +2i +inf.0) "1.0-2.0i 0.00+2.00i +inf.0")
 ((format "~y~y" '(a "b") ring) "(a \"b\")\n#0=(1 . #0#)\n")
 ((let ((text (format "~y" long)))
    (list (read-line (open-input-string text)) (equal? long (read (open-input-string text)))))
  ("(group" #t))
 ((read-string 7 (open-input-string (format "~h"))) "(format"))

(expect-errors
 (format "~a") (format "" 1) (format "~") (format "~q") (format "~3a" 1) (format "~d" 'a)
 (format "~c" 1) (format "~1,f" 1) (format "~f" 'a) (format 5 "") (format #f) (format "~?" "" 1))

(report)
