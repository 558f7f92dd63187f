;; The procedures of R7RS on strings that need no Unicode tables.
;;
;; A string is narrow, with a byte for each character, or wide. The width is never visible: a wide
;; string may hold only small characters, and then equals its narrow twin.
(define-library (vivace internal strings)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk)
          (vivace internal equivalence)
          (vivace internal lists)
          (vivace internal vectors))
  (export string make-string string-set! substring string-copy string-copy! string-fill!
          string-append string->list list->string string->vector vector->string
          string-map string-for-each string=? string<? string>? string<=? string>=?
          blank-string shaped-string copy-range move-characters! fits-narrow?
          concatenate-strings compare-strings)
  (begin
    ;; ---- Storage ----

    (define (narrow-char? char) (%fx< (char->integer char) 256))

    (define (fits-narrow? string start end)
      (or (%string-narrow? string)
          (%c-call "vv_string_fits_narrow" (object int int) bool string start end)))

    ;; The caller stores every character.
    (define (blank-string count narrow?)
      (let ((result (%make-string count)))
        (unless narrow?
          (%string-widen! result (%make-bytevector (%fx* count 4))))
        result))

    ;; A shape, as C describes a string, is its length, negated if it is wide.
    (define (shaped-string shape)
      (if (%fx< shape 0) (blank-string (%fx- 0 shape) #f) (%make-string shape)))

    (define (widen! string)
      (%never-inline)
      (let ((codes (%make-bytevector (%fx* (string-length string) 4))))
        (for-each-index (string-length string)
                        (lambda (index)
                          (%bytes-u32-set! codes (%fx* index 4)
                                           (char->integer (string-ref string index)))))
        (%string-widen! string codes)))

    (define-syntax make-fit!
      (syntax-rules ()
        ((_ string fits-narrow?)
         (when (and (not fits-narrow?) (%string-narrow? string))
           (%cold)
           (widen! string)))))

    ;; The ranges are valid and may overlap, and the characters fit the width of `to`.
    (define (move-characters! to at from start count)
      (%c-call "vv_string_move" (object int object int int) void to at from start count))

    (define (fill-characters! string start end char)
      (%c-call "vv_string_fill" (object int int int) void string start end (char->integer char)))

    (define (copy-range string start end)
      (let* ((count (%fx- end start))
             (result (blank-string count (fits-narrow? string start end))))
        (move-characters! result 0 string start count)
        result))

    ;; ---- Mutation ----

    (define-syntax store-character!
      (syntax-rules ()
        ((_ string-operand index-operand char-operand)
         (let ((string string-operand) (index index-operand) (char char-operand))
           (%changes-string)
           (unless (and (char? char) (%fx< (char->integer char) 256))
             (%cold)
             (check-string 'string-set! string)
             (check-char 'string-set! char)
             (make-fit! string #f))
           (%string-set! string index char)))))

    (define (string-set! string index char) (store-character! string index char))

    (define-open-coded string-set!
      (syntax-rules ()
        ((_ string index char) (store-character! string index char))))

    (define-ranged (string-fill! string char) (start end (string-size string))
      (check-char 'string-fill! char)
      (%changes-string)
      (make-fit! string (narrow-char? char))
      (fill-characters! string start end char))

    (define (copy-into! to at from start end)
      (check-room 'string-copy! at (%fx- end start) (string-size 'string-copy! to))
      (make-fit! to (fits-narrow? from start end))
      (move-characters! to at from start (%fx- end start)))

    (define-ranged (string-copy! to at from) (start end (string-size from))
      (%changes-string)
      (copy-into! to at from start end))

    ;; ---- Construction ----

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

    ;; ---- Conversion ----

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

    (define string
      (case-lambda
        ((char)
         (check-char 'string char)
         (let ((result (blank-string 1 (narrow-char? char))))
           (%string-set! result 0 char)
           result))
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

    ;; ---- Mapping ----

    (define (tabulate-string count character)
      (elements->string 'string-map (tabulate-vector count character) 0 count))

    ;; Gives `drive` the count of characters, and a way to apply `procedure` at an index.
    (define (traverse-range drive procedure string start end)
      (drive (%fx- end start) (lambda (index) (procedure (string-ref string (%fx+ start index))))))

    (define (traverse-several who drive procedure strings)
      (drive (walk-list who next ((pair strings) (count (string-size who (car strings)))) count
               (next (shorter count (string-size who (car pair)))))
             (lambda (index)
               (apply procedure (map (lambda (string) (string-ref string index)) strings)))))

    ;; After the first string come either more strings, as in R7RS, or a range, as in SRFI 13.
    (define-syntax define-string-traversal
      (syntax-rules ()
        ((_ name drive)
         (define name
           (case-lambda
             ((procedure string)
              (traverse-range drive procedure string 0 (string-size 'name string)))
             ((procedure string second . others)
              (if (%fixnum? second)
                  (let* ((size (string-size 'name string))
                         (end (optional-end 'name others size)))
                    (check-range 'name second end size)
                    (traverse-range drive procedure string second end))
                  (traverse-several 'name drive procedure (cons string (cons second others))))))))))

    (define (optional-end who arguments size)
      (cond ((null? arguments) size)
            ((null? (cdr arguments)) (car arguments))
            (else (raise-error who "too many arguments after the range:" (cdr arguments)))))

    (define-string-traversal string-map tabulate-string)
    (define-string-traversal string-for-each for-each-index)

    ;; ---- Comparison ----

    ;; Negative, zero or positive, by the order of code points.
    (define (compare-strings a b) (%c-call "vv_string_compare" (object object) int a b))

    (define-comparison (string=? a b) check-string (same-characters? a b))
    (define-comparison (string<? a b) check-string (%fx< (compare-strings a b) 0))
    (define-comparison (string>? a b) check-string (%fx< 0 (compare-strings a b)))
    (define-comparison (string<=? a b) check-string (%fx<= (compare-strings a b) 0))
    (define-comparison (string>=? a b) check-string (%fx<= 0 (compare-strings a b)))))
