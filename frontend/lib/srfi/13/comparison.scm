;; Comparison of two ranges of text. Each procedure has a twin that ignores case, so the helpers
;; take `key`, which maps a character to the code by which it is compared.

(define (exact-key char)
  (char->integer char))

(define (caseless-key char)
  (char->integer (char-downcase (char-upcase char))))

;; Defines the twins from one body, which sees `key`.
(define-syntax define-twins
  (syntax-rules ()
    ((_ (name name-ci required ...) key a-range b-range body ...)
     (begin
       (define-on-two-ranges (name required ...) a-range b-range
         (let ((key exact-key)) body ...))
       (define-on-two-ranges (name-ci required ...) a-range b-range
         (let ((key caseless-key)) body ...))))))

;; How many characters agree, up to `most`, going by `step` from the two indices.
(define (agreement key a i b j step most)
  (let loop ((i i) (j j) (count 0))
    (if (and (%fx< count most) (%fx= (key (string-ref a i)) (key (string-ref b j))))
        (loop (%fx+ i step) (%fx+ j step) (%fx+ count 1))
        count)))

(define (prefix-length key a a-start a-end b b-start b-end)
  (agreement key a a-start b b-start 1 (shorter (%fx- a-end a-start) (%fx- b-end b-start))))

(define (suffix-length key a a-start a-end b b-start b-end)
  (agreement key a (%fx- a-end 1) b (%fx- b-end 1) -1
             (shorter (%fx- a-end a-start) (%fx- b-end b-start))))

(define-syntax define-affix-procedures
  (syntax-rules ()
    ((_ affix-length (length-name length-name-ci) (test-name test-name-ci))
     (begin
       (define-twins (length-name length-name-ci a b) key (a a-start a-end) (b b-start b-end)
         (affix-length key a a-start a-end b b-start b-end))
       (define-twins (test-name test-name-ci a b) key (a a-start a-end) (b b-start b-end)
         (%fx= (affix-length key a a-start a-end b b-start b-end) (%fx- a-end a-start)))))))

(define-affix-procedures prefix-length
  (string-prefix-length string-prefix-length-ci) (string-prefix? string-prefix-ci?))

(define-affix-procedures suffix-length
  (string-suffix-length string-suffix-length-ci) (string-suffix? string-suffix-ci?))

;;; Order

;; Calls one of the three procedures with the index in `a` of the first difference.
(define (compare-ranges key a a-start a-end b b-start b-end on-less on-equal on-greater)
  (let* ((common (prefix-length key a a-start a-end b b-start b-end))
         (i (%fx+ a-start common))
         (j (%fx+ b-start common)))
    (cond ((%fx= j b-end) (if (%fx= i a-end) (on-equal i) (on-greater i)))
          ((or (%fx= i a-end) (%fx< (key (string-ref a i)) (key (string-ref b j)))) (on-less i))
          (else (on-greater i)))))

(define-twins (string-compare string-compare-ci a b on-less on-equal on-greater)
    key (a a-start a-end) (b b-start b-end)
  (compare-ranges key a a-start a-end b b-start b-end on-less on-equal on-greater))

(define-syntax define-order
  (syntax-rules ()
    ((_ name name-ci if-less if-equal if-greater)
     (define-twins (name name-ci a b) key (a a-start a-end) (b b-start b-end)
       (compare-ranges key a a-start a-end b b-start b-end
                       (lambda (i) if-less) (lambda (i) if-equal) (lambda (i) if-greater))))))

(define-order string= string-ci= #f #t #f)
(define-order string<> string-ci<> #t #f #t)
(define-order string< string-ci< #t #f #f)
(define-order string> string-ci> #f #f #t)
(define-order string<= string-ci<= #t #t #f)
(define-order string>= string-ci>= #f #t #t)

;;; Hashing

(define-on-range (string-hash-ci text) ((bound 0)) (text start end)
  (let ((folded (copy-range text start end)))
    (string-map! (lambda (char) (%integer->char (caseless-key char))) folded)
    (if (eq? bound 0) (string-hash folded) (string-hash folded bound))))
