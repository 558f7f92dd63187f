;; The jobs on strings, whose letters come from `alphabet`.

(define words (random-words alphabet size))
(define copies (vector-map string-copy words))
(define text (random-text (string-append alphabet "      ") size))
(define letter (string-ref alphabet 0))

(define (split line)
  (let loop ((start 0) (i 0) (found '()))
    (cond ((= i (string-length line)) (reverse (cons (substring line start i) found)))
          ((char=? (string-ref line i) #\space)
           (loop (+ i 1) (+ i 1) (cons (substring line start i) found)))
          (else (loop start (+ i 1) found)))))

(define (count-chars wanted? line)
  (let ((count 0))
    (string-for-each (lambda (char) (when (wanted? char) (set! count (+ count 1)))) line)
    count))

(job "string-append" 2 (over (a b words) (string-append a ", " b)))
(job "string-append, many" 11 (apply string-append (vector->list words)))
(job "string-append, long" 270 (string-append text text))
(job "substring" 9 (over (word words) (substring word 1 (string-length word))))
(job "string-copy!" 10
  (let ((line (make-string 40 #\space)))
    (over (word words) (string-copy! line 3 word) line)))
(job "string-set!" 24
  (let ((line (make-string size #\space)))
    (times (i size) (string-set! line i (string-ref text (- size i 1))) #t)
    line))
(job "make-string" 13 (times (i size) (make-string (remainder i 20) letter)))
(job "string" 20 (over (word words) (string (string-ref word 0) #\- (string-ref word 1))))
(job "string-for-each, two strings" 80
  (let ((count 0))
    (string-for-each (lambda (a b) (when (char<? a b) (set! count (+ count 1))))
                     (substring text 0 (- size 1))
                     (substring text 1 size))
    count))
(job "split" 46 (split text))
(job "string=?" 11 (times (i size) (string=? (vector-ref words i) (vector-ref copies i))))
(job "string<?" 16 (over (a b words) (string<? a b)))
(job "string-ci=?" 4 (times (i size) (string-ci=? (vector-ref words i) (vector-ref copies i))))
(job "string-ci<?" 10 (over (a b words) (string-ci<? a b)))
(job "string->list, list->string" 3
  (over (word words) (list->string (reverse (string->list word)))))
(job "string-map" 3 (over (word words) (string-map char-upcase word)))
(job "string-upcase, string-downcase" 2 (over (word words) (string-downcase (string-upcase word))))
(job "char-alphabetic?" 29 (count-chars char-alphabetic? text))
(job "char-upper-case?" 36 (count-chars char-upper-case? text))
(job "char-whitespace?, char-numeric?" 23
  (count-chars (lambda (char) (or (char-whitespace? char) (char-numeric? char))) text))
(job "char-ci=?" 28 (count-chars (lambda (char) (char-ci=? char letter)) text))
(job "UTF-8, short" 4 (over (word words) (utf8->string (string->utf8 word))))
(job "UTF-8, long" 39 (utf8->string (string->utf8 text)))
