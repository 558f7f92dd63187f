;; Procedures that look at each character in turn.

(define (string-null? text)
  (%fx= (string-size 'string-null? text) 0))

;;; Folds

(define (fold-indices combine seed start end)
  (do ((i start (%fx+ i 1))
       (seed seed (combine i seed)))
      ((%fx<= end i) seed)))

(define-on-range (string-fold combine seed text) () (text start end)
  (fold-indices (lambda (i seed) (combine (string-ref text i) seed)) seed start end))

(define-on-range (string-fold-right combine seed text) () (text start end)
  (do ((i (%fx- end 1) (%fx- i 1))
       (seed seed (combine (string-ref text i) seed)))
      ((%fx< i start) seed)))

(define (visit-indices procedure start end)
  (do ((i start (%fx+ i 1))) ((%fx<= end i))
    (procedure i)))

(define-on-range (string-for-each-index procedure text) () (text start end)
  (visit-indices procedure start end))

;;; Mapping in place

(define (map-range! procedure text start end)
  (visit-indices (lambda (i) (string-set! text i (procedure (string-ref text i)))) start end))

(define-on-range (string-map! procedure text) () (text start end)
  (map-range! procedure text start end))

(define-on-range (string-upcase! text) () (text start end)
  (map-range! char-upcase text start end))

(define-on-range (string-downcase! text) () (text start end)
  (map-range! char-downcase text start end))

(define (cased? char)
  (or (char-lower-case? char)
      (char-upper-case? char)
      (char-set-contains? char-set:title-case char)))

;; Differs from upper case for four Latin digraphs, whose title case follows their upper case, and
;; for Georgian, whose words never start with a capital.
(define (char-titlecase char)
  (let* ((upper (char-upcase char))
         (code (char->integer upper)))
    (cond ((memv code '(#x1c4 #x1c7 #x1ca #x1f1)) (%integer->char (%fx+ code 1)))
          ((and (%fx<= #x1c90 code) (%fx<= code #x1cbf)) char)
          (else upper))))

(define-on-range (string-titlecase! text) () (text start end)
  (let loop ((i start) (in-word? #f))
    (when (%fx< i end)
      (let ((char (string-ref text i)))
        (string-set! text i (if in-word? (char-downcase char) (char-titlecase char)))
        (loop (%fx+ i 1) (cased? char))))))

(define-on-range (string-titlecase text) () (text start end)
  (let ((result (copy-range text start end)))
    (string-titlecase! result)
    result))

;;; Selection by a criterion: a predicate, a character or a character set

(define (criterion? x)
  (or (procedure? x) (char? x) (char-set? x)))

;; The criterion as a test of an index in the text.
(define (index-test who criterion text)
  (check-argument who criterion? "a predicate, a character or a character set" criterion)
  (lambda (i)
    (let ((char (string-ref text i)))
      (cond ((procedure? criterion) (criterion char))
            ((char? criterion) (eq? criterion char))
            (else (char-set-contains? criterion char))))))

(define (negate test)
  (lambda (i) (not (test i))))

(define (first-index test start end)
  (let loop ((i start))
    (and (%fx< i end) (if (test i) i (loop (%fx+ i 1))))))

(define (last-index test start end)
  (let loop ((i (%fx- end 1)))
    (and (%fx<= start i) (if (test i) i (loop (%fx- i 1))))))

(define-on-range (string-index text criterion) () (text start end)
  (first-index (index-test 'string-index criterion text) start end))

(define-on-range (string-index-right text criterion) () (text start end)
  (last-index (index-test 'string-index-right criterion text) start end))

(define-on-range (string-skip text criterion) () (text start end)
  (first-index (negate (index-test 'string-skip criterion text)) start end))

(define-on-range (string-skip-right text criterion) () (text start end)
  (last-index (negate (index-test 'string-skip-right criterion text)) start end))

(define-on-range (string-count text criterion) () (text start end)
  (let ((test (index-test 'string-count criterion text)))
    (fold-indices (lambda (i count) (if (test i) (%fx+ count 1) count)) 0 start end)))

;; These two test the last character in tail position.
(define-on-range (string-any criterion text) () (text start end)
  (let ((test (index-test 'string-any criterion text)))
    (and (%fx< start end)
         (let loop ((i start))
           (if (%fx= (%fx+ i 1) end) (test i) (or (test i) (loop (%fx+ i 1))))))))

(define-on-range (string-every criterion text) () (text start end)
  (let ((test (index-test 'string-every criterion text)))
    (or (%fx= start end)
        (let loop ((i start))
          (if (%fx= (%fx+ i 1) end) (test i) (and (test i) (loop (%fx+ i 1))))))))

(define (trimmed-start trim? start end)
  (or (first-index (negate trim?) start end) end))

(define (trimmed-end trim? start end)
  (let ((last (last-index (negate trim?) start end)))
    (if last (%fx+ last 1) start)))

(define-on-range (string-trim text) ((criterion char-whitespace?)) (text start end)
  (copy-range text (trimmed-start (index-test 'string-trim criterion text) start end) end))

(define-on-range (string-trim-right text) ((criterion char-whitespace?)) (text start end)
  (copy-range text start (trimmed-end (index-test 'string-trim-right criterion text) start end)))

(define-on-range (string-trim-both text) ((criterion char-whitespace?)) (text start end)
  (let* ((trim? (index-test 'string-trim-both criterion text))
         (start (trimmed-start trim? start end)))
    (copy-range text start (trimmed-end trim? start end))))

(define (select-characters keep? text start end)
  (reverse-list->string
   (fold-indices (lambda (i kept) (if (keep? i) (cons (string-ref text i) kept) kept))
                 '() start end)))

(define-on-range (string-filter criterion text) () (text start end)
  (select-characters (index-test 'string-filter criterion text) text start end))

(define-on-range (string-delete criterion text) () (text start end)
  (select-characters (negate (index-test 'string-delete criterion text)) text start end))

(define-on-range (string-tokenize text) ((criterion char-set:graphic)) (text start end)
  (let ((in-token? (index-test 'string-tokenize criterion text)))
    (let loop ((end end) (tokens '()))
      (let ((last (last-index in-token? start end)))
        (if last
            (let ((first (trimmed-end in-token? start last)))
              (loop first (cons (copy-range text first (%fx+ last 1)) tokens)))
            tokens)))))
