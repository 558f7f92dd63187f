;; Ports on files, with data that spans many buffers.
;; flags: -I ../../support
;; stdout: all as expected
(import (scheme base) (scheme file) (scheme read) (scheme write) (expect))

(define (drain read-item port)
  (let loop ((items '()))
    (let ((item (read-item port)))
      (if (eof-object? item) (reverse items) (loop (cons item items))))))

(define (save-bytes bytes)
  (call-with-port (open-binary-output-file "data") (lambda (port) (write-bytevector bytes port))))

(define (decoded . bytes)
  (save-bytes (apply bytevector bytes))
  (let ((by-char (call-with-input-file "data" (lambda (port) (drain read-char port))))
        (by-line (call-with-input-file "data" read-line))
        (by-count (call-with-input-file "data" (lambda (port) (read-string 99 port)))))
    (and (equal? (list->string by-char) by-line)
         (equal? by-line by-count)
         (map char->integer by-char))))

(define (repeated count text)
  (apply string-append (make-list count text)))

(define (reads-back? text read-all)
  (call-with-output-file "data" (lambda (port) (write-string text port)))
  (equal? text (call-with-input-file "data" read-all)))

(define (error-kind thunk)
  (guard (error ((file-error? error) 'file) ((read-error? error) (error-object-message error)))
    (thunk)))

;; Ten bytes a turn, offset by one, so that a buffer ends inside a sequence.
(define long-text (string-append "x" (repeated 7000 "\x1F600;aé€")))

(expect
 ((reads-back? long-text read-line) #t)
 ((reads-back? long-text (lambda (port) (read-string 99999 port))) #t)
 ((reads-back? long-text (lambda (port) (list->string (drain read-char port)))) #t)
 ((reads-back? long-text (lambda (port) (symbol->string (read port)))) #t)
 ((call-with-port (open-binary-input-file "data")
    (lambda (port) (equal? (read-bytevector 99999 port) (string->utf8 long-text))))
  #t)
 ((call-with-port (open-binary-input-file "data")
    (lambda (port) (read-bytevector! (make-bytevector 99999) port)))
  70001)
 ;; Three bytes a line, so that some buffer ends between the carriage return and the line feed.
 ((begin (save-bytes (string->utf8 (repeated 17000 "a\r\n")))
         (length (call-with-input-file "data" (lambda (port) (drain read-line port)))))
  17000)
 ((begin (save-bytes (string->utf8 (string-append (repeated 20000 "\n") ")")))
         (error-kind (lambda () (call-with-input-file "data" read))))
  "read: data:20001: nothing is open to be closed by")
 ;; Unicode's recommended practice: one U+FFFD for each maximal ill-formed part.
 ((decoded #x61 #xf1 #x80 #x80 #xe1 #x80 #xc2 #x62 #x80 #x63)
  (#x61 #xfffd #xfffd #xfffd #x62 #xfffd #x63))
 ((decoded #xc0 #xaf #xed #xa0 #x80) (#xfffd #xfffd #xfffd #xfffd #xfffd))
 ((decoded #xf4 #x90 #xc3 #xa9 #xe2 #x82) (#xfffd #xfffd #xe9 #xfffd))
 ((begin (with-output-to-file "λ" (lambda () (write '(a "b")) (write-char #\c)))
         (with-input-from-file "λ" (lambda () (let ((datum (read))) (values datum (read-char))))))
  (a "b") #\c)
 ((let ((existed? (file-exists? "λ"))) (delete-file "λ") (list existed? (file-exists? "λ")))
  (#t #f))
 ((let ((port (open-output-file "data")))
    (write-string "early" port)
    (flush-output-port port)
    (call-with-input-file "data" read-line))
  "early")
 ((do ((i 0 (+ i 1))) ((= i 1500) 'no-leak)
    (close-port (open-input-file "data"))
    (close-port (open-output-file "data")))
  no-leak)
 ((map error-kind
       (list (lambda () (open-input-file "absent"))
             (lambda () (open-input-file "."))
             (lambda () (open-input-file "data\x0;suffix"))
             (lambda () (open-output-file "absent/data"))
             (lambda () (delete-file "absent"))
             (lambda () (call-with-output-file "/dev/full" (lambda (port) (write 1 port))))
             (lambda () (write-string long-text (open-output-file "/dev/full")))))
  (file file file file file file file)))

(define closed-output (call-with-output-file "data" values))

(expect-errors
 (write-char #\a closed-output) (write-string "a" closed-output) (display 1 closed-output)
 (flush-output-port closed-output) (read (call-with-input-file "data" values))
 (open-input-file 'data) (file-exists? 1) (with-input-from-file "absent" read))

(report)
