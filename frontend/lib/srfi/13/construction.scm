;; Strings made from characters, from parts of strings, and from several strings.

(define (string-tabulate character count)
  (check-count 'string-tabulate count)
  (vector->string (tabulate-vector count character)))

(define (reverse-list->string chars)
  (list->string (append-reverse 'reverse-list->string chars '())))

;; Returns what `finish` makes of the characters, last first, and of the final text.
(define (unfold-characters stop? element successor seed make-final finish)
  (let loop ((seed seed) (chars '()))
    (if (stop? seed)
        (finish chars (make-final seed))
        (let ((char (element seed)))
          (loop (successor seed) (cons char chars))))))

(define (no-text seed) "")

(define-with-defaults (string-unfold stop? element successor seed) ((base "") (make-final no-text))
  (unfold-characters stop? element successor seed make-final
                     (lambda (chars final)
                       (string-append base (reverse-list->string chars) final))))

(define-with-defaults (string-unfold-right stop? element successor seed)
    ((base "") (make-final no-text))
  (unfold-characters stop? element successor seed make-final
                     (lambda (chars final) (string-append final (list->string chars) base))))

;;; Parts

(define-with-defaults (substring/shared text start) ((end (string-size 'substring/shared text)))
  (check-range 'substring/shared start end (string-size 'substring/shared text))
  (copy-range text start end))

;; How many characters are left when `count` are taken.
(define (size-without who text count)
  (let ((size (string-size who text)))
    (check-index who count (%fx+ size 1))
    (%fx- size count)))

(define (string-take text count)
  (size-without 'string-take text count)
  (copy-range text 0 count))

(define (string-drop text count)
  (size-without 'string-drop text count)
  (copy-range text count (string-length text)))

(define (string-take-right text count)
  (copy-range text (size-without 'string-take-right text count) (string-length text)))

(define (string-drop-right text count)
  (copy-range text 0 (size-without 'string-drop-right text count)))

(define (padding who size char)
  (check-count who size)
  (check-char who char)
  (make-string size char))

(define-on-range (string-pad text size) ((char #\space)) (text start end)
  (let* ((result (padding 'string-pad size char))
         (kept (shorter size (%fx- end start))))
    (string-copy! result (%fx- size kept) text (%fx- end kept) end)
    result))

(define-on-range (string-pad-right text size) ((char #\space)) (text start end)
  (let ((result (padding 'string-pad-right size char)))
    (string-copy! result 0 text start (%fx+ start (shorter size (%fx- end start))))
    result))

(define-on-range (string-reverse! text) () (text start end)
  (do ((left start (%fx+ left 1))
       (right (%fx- end 1) (%fx- right 1)))
      ((%fx<= right left))
    (let ((char (string-ref text left)))
      (string-set! text left (string-ref text right))
      (string-set! text right char))))

(define-on-range (string-reverse text) () (text start end)
  (let ((result (copy-range text start end)))
    (string-reverse! result)
    result))

(define-on-range (string-replace text insert from to) () (insert start end)
  (check-range 'string-replace from to (string-size 'string-replace text))
  (string-append (copy-range text 0 from)
                 (copy-range insert start end)
                 (copy-range text to (string-length text))))

;;; Repetition

;; `to` is #f for one whole turn.
(define (repeat-range who text from to start end)
  (check-argument who %fixnum? "a small exact integer" from)
  (let* ((period (%fx- end start))
         (count (cond ((not to) period)
                      ((and (%fixnum? to) (%fx<= from to) (not (%fx--overflows? to from)))
                       (%fx- to from))
                      (else (out-of-range who to)))))
    (cond ((%fx= count 0) (string))
          ((%fx= period 0) (raise-error who "cannot repeat an empty range of" text))
          (else
           (let ((phase (%fxmodulo from period)))
             (string-tabulate
              (lambda (i) (string-ref text (%fx+ start (%fxmodulo (%fx+ phase i) period))))
              count))))))

(define-on-range (xsubstring text from) ((to #f)) (text start end)
  (repeat-range 'xsubstring text from to start end))

(define-on-range (string-xcopy! target at text from) ((to #f)) (text start end)
  (let ((repeated (repeat-range 'string-xcopy! text from to start end)))
    (check-room 'string-xcopy! at (string-length repeated) (string-size 'string-xcopy! target))
    (string-copy! target at repeated)))

;;; Concatenation

(define (string-concatenate texts)
  (concatenate-strings 'string-concatenate texts))

(define-with-defaults (string-concatenate-reverse texts)
    ((final "") (end (string-size 'string-concatenate-reverse final)))
  (let ((who 'string-concatenate-reverse))
    (size-without who final end)
    (concatenate-strings who (append-reverse who texts (list (copy-range final 0 end))))))

(define string-concatenate/shared string-concatenate)
(define string-concatenate-reverse/shared string-concatenate-reverse)
(define string-append/shared string-append)

(define-with-defaults (string-join texts) ((delimiter " ") (grammar 'infix))
  (let ((prefixed (walk-list 'string-join next ((pair texts)) '()
                    (cons delimiter (cons (car pair) (next))))))
    (concatenate-strings
     'string-join
     (case grammar
       ((prefix) prefixed)
       ((infix) (if (null? texts) '() (cdr prefixed)))
       ((suffix) (if (null? texts) '() (append (cdr prefixed) (list delimiter))))
       ((strict-infix)
        (if (null? texts) (wrong-argument 'string-join "at least one string" texts) (cdr prefixed)))
       (else (wrong-argument 'string-join "infix, strict-infix, prefix or suffix" grammar))))))
