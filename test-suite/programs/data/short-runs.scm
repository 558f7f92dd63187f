;; Copying, comparing, hashing and encoding take another path for each range of lengths.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme read) (only (srfi 1) every iota) (only (srfi 69) string-hash) (expect))

(define (letters count)
  (list->string (map (lambda (i) (integer->char (+ 48 i))) (iota count))))

(define (with-char text index char)
  (let ((copy (string-copy text)))
    (string-set! copy index char)
    copy))

(define (widened text)
  (let ((copy (with-char text 0 #\λ)))
    (string-set! copy 0 (string-ref text 0))
    copy))

;; Whether the test holds at each index of a text of each length.
(define (everywhere? test)
  (every (lambda (count) (every (lambda (index) (test (letters count) index)) (iota count)))
         (iota 36)))

(define (same-chars? text chars) (equal? (string->list text) chars))

(define (through-port text index)
  (let ((port (open-output-string)))
    (write-string text port 0 index)
    (write-char (string-ref text index) port)
    (write-string text port (+ index 1))
    (get-output-string port)))

(expect
 ((everywhere? (lambda (text i) (same-chars? (string-copy text i) (string->list text i)))) #t)
 ((everywhere? (lambda (text i)
                 (let ((copy (string-copy text)) (end (- (string-length text) i)))
                   (string-copy! copy i copy 0 end)
                   (same-chars? copy (append (string->list text 0 i) (string->list text 0 end))))))
  #t)
 ((everywhere? (lambda (text i) (not (string=? text (with-char text i #\!))))) #t)
 ((everywhere? (lambda (text i) (string<? (with-char text i #\!) text))) #t)
 ((everywhere? (lambda (text i) (not (= (string-hash text) (string-hash (with-char text i #\!))))))
  #t)
 ((everywhere? (lambda (text i)
                 (let ((text (with-char text i #\é)))
                   (eq? (string->symbol text) (string->symbol (widened text))))))
  #t)
 ((everywhere? (lambda (text i)
                 (every (lambda (char)
                          (let ((text (with-char text i char)))
                            (and (string=? text (utf8->string (string->utf8 text)))
                                 (string=? text (through-port text i))
                                 (string=? text (read-line (open-input-string text))))))
                        '(#\! #\é #\λ))))
  #t)
 ((let* ((port (open-input-string "λ (é \"日\") x"))
         (first (read-char port))
         (datum (read port)))
    (list first datum (read-string 5 port)))
  (#\λ (é "日") " x")))

(report)
