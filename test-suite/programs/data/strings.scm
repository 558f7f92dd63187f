;; Strings of either width, and symbols: R7RS 6.5 and 6.7.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (expect))

(define (changed change!)
  (let ((text (string-copy "abcde")))
    (change! text)
    text))

;; Stored with four bytes a character, though it holds only small ones.
(define wide-abcde (changed (lambda (s) (string-set! s 0 #\λ) (string-set! s 0 #\a))))

(expect
 ((make-string 2 #\λ) "λλ")
 ((list (string) (string #\λ) (string #\a #\é)) ("" "λ" "aé"))
 ((substring "aλbc" 1 3) "λb")
 ((substring "aλbc" 2 4) "bc")
 ((string-copy "abc" 3) "")
 ((string-append) "")
 ((string-append "é" "λ") "éλ")
 ((string-append "a" wide-abcde "") "aabcde")
 ((string-append "a" "b" "c" "d") "abcd")
 ((string-append "a" "b" "😀" "d" "e") "ab😀de")
 ((string->list "aλc" 1) (#\λ #\c))
 ((list->string '(#\a #\λ)) "aλ")
 ((string->vector "abc" 1 2) #(#\b))
 ((vector->string #(1 #\λ #\b) 1) "λb")
 ((changed (lambda (s) (string-set! s 4 #\λ))) "abcdλ")
 ((changed (lambda (s) (apply string-set! s '(1 #\ÿ)))) "aÿcde")
 ((changed (lambda (s) (string-fill! s #\λ 1 3))) "aλλde")
 ((changed (lambda (s) (string-copy! s 1 s 0 3))) "aabce")
 ((changed (lambda (s) (string-copy! s 3 "xλ"))) "abcxλ")
 ((changed (lambda (s) (string-copy! s 0 "xyλ" 0 2))) "xycde")
 ((string-map (lambda (c) (if (char=? c #\b) #\λ c)) "abc") "aλc")
 ((string-map values "abcd" 1 3) "bc")
 ((string-map (lambda (a b) (if (char<? a b) a b)) "adc" "bb") "ab")
 ((let ((seen '()))
    (string-for-each (lambda (a b c) (set! seen (cons (string a b c) seen))) "ab" "cd" "efg")
    seen)
  ("bdf" "ace")))

(expect
 ((list (string=? wide-abcde "abcde") (equal? "abcde" wide-abcde) (string=? "ab" "abc")) (#t #t #f))
 ((list (string<? "abc" wide-abcde) (string<? "z" "é" "λ") (string<? "a" "a")) (#t #t #f))
 ((list (string>? "Ā" "ÿ") (string>=? "b" "b" "a") (string<=? "a" "c" "b")) (#t #t #f))
 ((string<? "a\x0;b" "a\x0;c") #t)
 ((list (char<? #\a #\b #\λ) (char>=? #\a #\b) (apply char=? '(#\a #\a #\b))) (#t #f #f))
 ((map char->integer (map integer->char '(0 #xd7ff #xe000 #x10ffff))) (0 #xd7ff #xe000 #x10ffff)))

(define (numbered-symbols count)
  (do ((n 0 (+ n 1))
       (symbols '() (cons (string->symbol (number->string n)) symbols)))
      ((= n count) symbols)))

(expect
 ((eq? (string->symbol wide-abcde) 'abcde) #t)
 ((eq? (string->symbol "λx") 'λx) #t)
 ((let ((name (symbol->string 'fixed))) (string-set! name 0 #\m) (symbol->string 'fixed)) "fixed")
 ((let* ((name (string #\q #\z)) (symbol (string->symbol name)))
    (string-set! name 0 #\x)
    (symbol->string symbol))
  "qz")
 ((equal? (numbered-symbols 3000) (numbered-symbols 3000)) #t)
 ((list (symbol=? 'a 'a 'a) (symbol=? 'a 'b) (boolean=? #f #f) (boolean=? #t #t #f)) (#t #f #t #f)))

(expect-errors
 (substring "abc" 2 1)
 (substring "abc" 0 4)
 (string-append "a" 'b)
 (string-set! (string #\a) 1 #\λ)
 (string-set! (string #\a) 0 "b")
 (string-copy! (string #\a) 0 "ab")
 (list->string '(#\a 1))
 (make-string -1 #\a)
 (string-map char->integer "a")
 (string<? "b" "a" 'c)
 (char=? #\a "a")
 (integer->char #xd800)
 (integer->char #x110000)
 (string->symbol 'a)
 (symbol->string "a"))

(report)
