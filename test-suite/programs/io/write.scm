;; External representations.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme read) (scheme write) (expect))

(define (text print datum)
  (let ((port (open-output-string)))
    (print datum port)
    (get-output-string port)))

(define (parse text) (read (open-input-string text)))
(define (rewritten print source) (text print (parse source)))

(define (reads-back? datum)
  (equal? datum (parse (text write datum))))

;; Every name of up to `size` characters from the alphabet.
(define (names size alphabet)
  (if (= size 0)
      '("")
      (cons "" (apply append (map (lambda (rest)
                                    (map (lambda (c) (string-append (string c) rest)) alphabet))
                                  (names (- size 1) alphabet))))))

(define-record-type <point> (point) point?)
(define-record-type cell (make-cell) cell?)

(expect
 ((text write '(1 -2.5 1/3 #t #f () (a . b) #(c #()) #u8(1 2) 'q))
  "(1 -2.5 1/3 #t #f () (a . b) #(c #()) #u8(1 2) (quote q))")
 ((text write '(#\a #\space #\null #\delete #\x1 #\xa0 #\λ #\())
  "(#\\a #\\space #\\null #\\delete #\\x1 #\\xa0 #\\λ #\\()")
 ((text write "a\"\\|\n\t\x7f;λ") "\"a\\\"\\\\|\\n\\t\\x7f;λ\"")
 ((text write '(a A + ... ->x +a .a λ || |a b| |1| |+i| |-inf.0| |.| |a\|b| |#a| |;|))
  "(a A + ... ->x +a .a λ || |a b| |1| |+i| |-inf.0| |.| |a\\|b| |#a| |;|)")
 ((text display '("a b" #\c |d e| #("f"))) "(a b c d e #(f))")
 ((text write (list (point) (make-cell) car (eof-object) (current-input-port)))
  "(#<point> #<cell> #<procedure> #<eof> #<port stdin>)")
 ((text write (guard (e (#t e)) (error "bad:" 1 "x"))) "#<error \"bad:\" 1 \"x\">")
 ((rewritten write "(#0=(a) #0#)") "((a) (a))")
 ((rewritten write-simple "(#0=(a) #0#)") "((a) (a))")
 ((rewritten write-shared "(#7=(a) #8=#(b) #8# . #7#)") "(#0=(a) #1=#(b) #1# . #0#)")
 ((rewritten write "(a . #3=(b #4=(c) #4# . #3#))") "(a . #0=(b (c) (c) . #0#))")
 ((rewritten write "#3=#(#4=(#4# #3#))") "#0=#(#1=(#1# #0#))")
 ((rewritten display "#3=(\"s\" . #3#)") "#0=(s . #0#)")
 ((memq #f (map (lambda (name) (reads-back? (string->symbol name)))
                (names 3 (string->list "+-.1ia#|\\ @"))))
  #f)
 ((do ((code 0 (+ code 1))
       (all? #t (let ((c (integer->char code)))
                  (and all? (reads-back? (list c (string c) (string->symbol (string c))))))))
      ((= code 300) all?))
  #t))

(expect-errors
 (write 1 (open-input-string "")) (display "a" 'port) (write-shared 1 (open-output-bytevector)))

(report)
