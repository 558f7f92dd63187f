;; `string-map` and `string-for-each`.

(define (tabulate-string count character)
  (elements->string 'string-map (tabulate-vector count character) 0 count))

;; Gives `drive` the count of characters, and a way to apply `procedure` at an index.
(define (traverse-range drive procedure string start end)
  (drive (%fx- end start) (lambda (index) (procedure (string-ref string (%fx+ start index))))))

(define (traverse-two who drive procedure a b)
  (drive (shorter (string-size who a) (string-size who b))
         (lambda (index) (procedure (string-ref a index) (string-ref b index)))))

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
          (cond ((%fixnum? second)
                 (let* ((size (string-size 'name string))
                        (end (optional-end 'name others size)))
                   (check-range 'name second end size)
                   (traverse-range drive procedure string second end)))
                ((null? others) (traverse-two 'name drive procedure string second))
                (else (traverse-several 'name drive procedure
                                        (cons string (cons second others)))))))))))

(define (optional-end who arguments size)
  (cond ((null? arguments) size)
        ((null? (cdr arguments)) (car arguments))
        (else (raise-error who "too many arguments after the range:" (cdr arguments)))))

(define-string-traversal string-map tabulate-string)
(define-string-traversal string-for-each for-each-index)
