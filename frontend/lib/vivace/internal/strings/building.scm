;; Making strings, and converting them to and from lists and vectors.

;;; Construction

(define (filled-string count char)
  (check-count 'make-string count)
  (check-char 'make-string char)
  (let ((result (blank-string count (narrow-char? char))))
    (fill-characters! result 0 count char)
    result))

(define make-string
  (case-lambda
    ((count) (filled-string count #\space))
    ((count char) (filled-string count char))))

(define (substring string start end)
  (check-range 'substring start end (string-size 'substring string))
  (copy-range string start end))

(define-ranged (string-copy string) (start end (string-size string))
  (copy-range string start end))

;; (join PART ...) appends the strings in some variables, with no list of them.
(define-syntax join
  (syntax-rules ()
    ((_ part ...)
     (let* ((total 0)
            (total (%fx+ total (string-size 'string-append part))) ...
            (result (blank-string total (and (%string-narrow? part) ...)))
            (at 0)
            (at (put-string! result at part)) ...)
       result))))

;; Returns the index after the characters that it stored.
(define (put-string! to at from)
  (let ((count (string-length from)))
    (move-characters! to at from 0 count)
    (%fx+ at count)))

(define string-append
  (case-lambda
    ((a b) (join a b))
    ((a b c) (join a b c))
    ((a b c d) (join a b c d))
    (parts (concatenate-strings 'string-append parts))))

(define (concatenate-strings who parts)
  (let ((result (walk-list who next ((pair parts) (total 0) (narrow? #t))
                    (blank-string total narrow?)
                  (let ((part (car pair)))
                    (next (add-sizes who total (string-size who part))
                          (and narrow? (%string-narrow? part)))))))
    (walk-list who next ((pair parts) (at 0)) result
      (next (put-string! result at (car pair))))))

;;; Conversion

(define (characters->string who chars)
  (let ((result (walk-list who next ((pair chars) (count 0) (narrow? #t))
                    (blank-string count narrow?)
                  (let ((char (car pair)))
                    (check-char who char)
                    (next (%fx+ count 1) (and (narrow-char? char) narrow?))))))
    (do ((rest chars (cdr rest))
         (index 0 (%fx+ index 1)))
        ((not (pair? rest)) result)
      (%string-set! result index (car rest)))))

(define (list->string chars) (characters->string 'list->string chars))

;; (spell CHAR ...) makes a string of the characters in some variables.
(define-syntax spell
  (syntax-rules ()
    ((_ char ...)
     (let* ((count 0)
            (count (begin (check-char 'string char) (%fx+ count 1))) ...
            (result (blank-string count (and (narrow-char? char) ...)))
            (at 0)
            (at (begin (%string-set! result at char) (%fx+ at 1))) ...)
       result))))

(define string
  (case-lambda
    ((a) (spell a))
    ((a b) (spell a b))
    ((a b c) (spell a b c))
    (chars (characters->string 'string chars))))

(define-ranged (string->list string) (start end (string-size string))
  (do ((index (%fx- end 1) (%fx- index 1))
       (chars '() (cons (string-ref string index) chars)))
      ((%fx< index start) chars)))

(define-ranged (string->vector string) (start end (string-size string))
  (do ((result (%make-blank-vector (%fx- end start)))
       (index start (%fx+ index 1)))
      ((%fx= index end) result)
    (vector-set! result (%fx- index start) (string-ref string index))))

(define (elements->string who vector start end)
  (let ((result (let scan ((index start) (narrow? #t))
                  (if (%fx< index end)
                      (let ((char (vector-ref vector index)))
                        (check-char who char)
                        (scan (%fx+ index 1) (and (narrow-char? char) narrow?)))
                      (blank-string (%fx- end start) narrow?)))))
    (do ((index start (%fx+ index 1)))
        ((%fx= index end) result)
      (%string-set! result (%fx- index start) (vector-ref vector index)))))

(define-ranged (vector->string vector) (start end (vector-size vector))
  (elements->string 'vector->string vector start end))
