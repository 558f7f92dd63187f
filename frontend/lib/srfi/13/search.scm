;; Searching for a pattern by the method of Knuth, Morris and Pratt, in linear time.
;;
;; Element i of the restart vector is the length of the longest proper prefix of the pattern that
;; ends its first i characters, or -1 for i = 0.

(define (kmp-step pattern restarts char matched same? start)
  (let retreat ((matched matched))
    (cond ((%fx< matched 0) 0)
          ((same? char (string-ref pattern (%fx+ start matched))) (%fx+ matched 1))
          (else (retreat (vector-ref restarts matched))))))

(define (restart-vector pattern same? start end)
  (let ((restarts (make-vector (%fx- end start) -1)))
    (visit-indices (lambda (i)
                     (vector-set! restarts (%fx+ i 1)
                                  (kmp-step pattern restarts (string-ref pattern (%fx+ start i))
                                            (vector-ref restarts i) same? start)))
                   0 (%fx- (vector-length restarts) 1))
    restarts))

(define-on-range (make-kmp-restart-vector pattern) ((same? eq?)) (pattern start end)
  (restart-vector pattern same? start end))

;; Minus the index after the first match, or else how much of the pattern ends the range.
(define (partial-search pattern restarts same? pattern-start text start end matched)
  (let loop ((i start) (matched matched))
    (cond ((%fx= matched (vector-length restarts)) (%fx- 0 i))
          ((%fx= i end) matched)
          (else (loop (%fx+ i 1)
                      (kmp-step pattern restarts (string-ref text i) matched same?
                                pattern-start))))))

(define-on-range (string-kmp-partial-search pattern restarts text matched)
    ((same? eq?) (pattern-start 0)) (text start end)
  (partial-search pattern restarts same? pattern-start text start end matched))

(define (search-by-restarts key text start end pattern pattern-start pattern-end)
  (define (same? a b) (%fx= (key a) (key b)))
  (let* ((restarts (restart-vector pattern same? pattern-start pattern-end))
         (outcome (partial-search pattern restarts same? pattern-start text start end 0)))
    (and (%fx< outcome 0) (%fx- (%fx- 0 outcome) (vector-length restarts)))))

;; The C library's search also takes linear time.
(define (search-bytes text start end pattern pattern-start pattern-end)
  (let ((index (%c-call "vv_bytes_search" (bytes int int bytes int int) int
                        text start end pattern pattern-start pattern-end)))
    (and (%fx<= 0 index) index)))

(define-twins (string-contains string-contains-ci text pattern)
    key (text start end) (pattern pattern-start pattern-end)
  (cond ((%fx= pattern-start pattern-end) start)
        ((and (eq? key exact-key) (%string-narrow? text) (%string-narrow? pattern))
         (search-bytes text start end pattern pattern-start pattern-end))
        (else (search-by-restarts key text start end pattern pattern-start pattern-end))))
