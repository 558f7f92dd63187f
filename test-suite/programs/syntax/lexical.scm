#!/usr/bin/env -S vivace run
(import (scheme base) (scheme complex) (scheme write))

(define (show . values)
  (write values)
  (newline))

(show #x-1F #b101 #o17 #d10 #e1.25 #i3/4 #x#e10 #e#X10 6/4 +5 -0.0 .5 5. 1e2 #e1e-2 #E1E3)
(show 123456789012345678901234567890 +inf.0 -INF.0 +nan.0 1e400)
(show (map real-part '(1+2i -i 1e+1-1e-1i 3+0i 2@0)) (map imag-part '(1+2i -i 1e+1-1e-1i 3+0i)))
(show (map symbol? '(+ - ... 1+ -> +a .a -.a @ λ)))
(show (map char->integer '(#\a #\( #\space #\x #\x41 #\λ #\null #\delete #\; #\alarm)))
(show (map char->integer (string->list "\a\t\x3bb;\\\"\|")) "one \
       line")
(show (symbol->string '|two words\x21;|) (eq? 'abc '|abc|) (symbol->string '||))
(show #true #false #u8(0 #xff) #(1 x) '[a (b . [c])] '(1 . (2 . ())))
(show '(1 #;2 #; #; 3 4 #| outer #| inner |# |# 5 . #;6 7 #;8))
(show (map car '('a `b ,c ,@d)))
#!fold-case
(SHOW 'Hello (symbol->string '|Hello|) (CHAR->INTEGER #\A) (CHAR->INTEGER #\SPACE))
#!no-fold-case
(show (eq? 'Hello 'hello))
(let ((shared '(#0=(a) #0#)) (ring '#1=(1 2 . #1#)) (self '#2=#(#2#)))
  (show (eq? (car shared) (cadr shared)) (eq? ring (cddr ring)) (eq? self (vector-ref self 0))))
