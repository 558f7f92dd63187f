;; The procedures on character sets.

(define-record-type <char-set>
  (new-char-set boundaries ascii)
  char-set?
  (boundaries char-set-boundaries)
  ;; A byte for each ASCII character, 1 for a member, which spares a search.
  (ascii char-set-ascii))

(define (make-char-set boundaries)
  (let ((ascii (make-bytevector 128 0)))
    (fold-runs (lambda (start end ignored)
                 (do ((code start (%fx+ code 1))) ((%fx<= (shorter end 128) code))
                   (bytevector-u8-set! ascii code 1)))
               #f boundaries)
    (new-char-set boundaries ascii)))

(define (boundaries-of who set)
  (check-argument who char-set? "a character set" set)
  (char-set-boundaries set))

(define (char-set-contains? set char)
  (let ((boundaries (boundaries-of 'char-set-contains? set)))
    (check-char 'char-set-contains? char)
    (if (%fx< (char->integer char) 128)
        (%fx= (bytevector-u8-ref (char-set-ascii set) (char->integer char)) 1)
        (inside? (boundaries-passed boundaries (char->integer char))))))

;;; Comparison

;; Whether no code makes `differs?` true of a set and the next.
(define (chain-agrees? who differs? sets)
  (let loop ((all (map (lambda (set) (boundaries-of who set)) sets)))
    (or (null? all)
        (null? (cdr all))
        (and (%fx= (vector-length (merge-boundaries differs? (car all) (cadr all))) 0)
             (loop (cdr all))))))

(define (char-set= . sets) (chain-agrees? 'char-set= only-one? sets))
(define (char-set<= . sets) (chain-agrees? 'char-set<= only-first? sets))

(define-hash (char-set-hash set)
  (fold-runs (lambda (start end hash) (combine-hashes (combine-hashes hash start) end))
             1 (boundaries-of 'char-set-hash set)))

;;; Iteration, from the least character up. A cursor is a character, or #f at the end.

(define (cursor-from who set code)
  (let ((member (least-member (boundaries-of who set) code)))
    (and member (%integer->char member))))

(define (char-set-cursor set)
  (cursor-from 'char-set-cursor set 0))

(define (char-set-ref set cursor)
  (check-argument 'char-set-ref char? "a cursor before the end" cursor)
  cursor)

(define (char-set-cursor-next set cursor)
  (check-argument 'char-set-cursor-next char? "a cursor before the end" cursor)
  (cursor-from 'char-set-cursor-next set (%fx+ (char->integer cursor) 1)))

(define (end-of-char-set? cursor)
  (not cursor))

(define (fold-members who combine seed set)
  (fold-runs (lambda (start end seed)
               (do ((code start (%fx+ code 1))
                    (seed seed (combine (%integer->char code) seed)))
                   ((%fx= code end) seed)))
             seed (boundaries-of who set)))

(define (char-set-fold combine seed set)
  (fold-members 'char-set-fold combine seed set))

(define (char-set-for-each procedure set)
  (fold-members 'char-set-for-each (lambda (char ignored) (procedure char)) #f set)
  (if #f #f))

(define (char-set-count test? set)
  (fold-members 'char-set-count (lambda (char n) (if (test? char) (%fx+ n 1) n)) 0 set))

(define (char-set-size set)
  (fold-runs (lambda (start end size) (%fx+ size (%fx- end start)))
             0 (boundaries-of 'char-set-size set)))

(define (char-set->list set)
  (reverse (fold-members 'char-set->list cons '() set)))

(define (char-set->string set)
  (list->string (reverse (fold-members 'char-set->string cons '() set))))

(define (char-set-any test set)
  (let loop ((cursor (cursor-from 'char-set-any set 0)))
    (and cursor (or (test cursor) (loop (char-set-cursor-next set cursor))))))

(define (char-set-every test set)
  (let loop ((cursor (cursor-from 'char-set-every set 0)) (last #t))
    (if (and cursor last)
        (loop (char-set-cursor-next set cursor) (test cursor))
        last)))

;;; Construction

;; Defines a constructor whose last argument, a set to add to, is optional, and its twin in which
;; it is not. The body gives the boundaries of what is added.
(define-syntax define-constructors
  (syntax-rules ()
    ((_ (name name! parameter ...) body ...)
     (begin
       (define (added parameter ...) body ...)
       (define (name! parameter ... base)
         (combine-with 'name either? (added parameter ...) (list base)))
       (define name
         (case-lambda
           ((parameter ...) (make-char-set (added parameter ...)))
           ((parameter ... base) (name! parameter ... base))))))))

(define (combine-with who keep? boundaries sets)
  (walk-list who next ((pair sets) (boundaries boundaries)) (make-char-set boundaries)
    (next (merge-boundaries keep? boundaries (boundaries-of who (car pair))))))

(define (char-set . chars)
  (make-char-set (chars->boundaries 'char-set chars)))

(define-constructors (list->char-set list->char-set! chars)
  (check-argument 'list->char-set list? "a list" chars)
  (chars->boundaries 'list->char-set chars))

(define-constructors (string->char-set string->char-set! text)
  (check-string 'string->char-set text)
  (chars->boundaries 'string->char-set (string->list text)))

(define-constructors (char-set-unfold char-set-unfold! stop? element successor seed)
  (let loop ((seed seed) (chars '()))
    (if (stop? seed)
        (chars->boundaries 'char-set-unfold chars)
        (let ((char (element seed)))
          (loop (successor seed) (cons char chars))))))

(define-constructors (char-set-filter char-set-filter! test? set)
  (chars->boundaries 'char-set-filter
                     (fold-members 'char-set-filter
                                   (lambda (char kept) (if (test? char) (cons char kept) kept))
                                   '() set)))

(define (char-set-map procedure set)
  (make-char-set
   (chars->boundaries 'char-set-map
                      (fold-members 'char-set-map
                                    (lambda (char mapped) (cons (procedure char) mapped))
                                    '() set))))

;; Every assigned code has a character, so there is never the error that `error?` asks for.
(define (ucs-range->char-set! lower upper error? base)
  (check-count 'ucs-range->char-set upper)
  (check-index 'ucs-range->char-set lower (%fx+ upper 1))
  (let ((range (if (%fx< lower upper) (vector lower upper) #())))
    (combine-with 'ucs-range->char-set either? (merge-boundaries both? range all-scalar-values)
                  (list base))))

(define ucs-range->char-set
  (case-lambda
    ((lower upper) (ucs-range->char-set! lower upper #f char-set:empty))
    ((lower upper error?) (ucs-range->char-set! lower upper error? char-set:empty))
    ((lower upper error? base) (ucs-range->char-set! lower upper error? base))))

(define (->char-set x)
  (cond ((char-set? x) x)
        ((char? x) (char-set x))
        ((string? x) (string->char-set x))
        (else (wrong-argument '->char-set "a character set, a character or a string" x))))

(define (char-set-copy set)
  (make-char-set (boundaries-of 'char-set-copy set)))

;;; Algebra

(define (char-set-adjoin set . chars)
  (combine-with 'char-set-adjoin either? (chars->boundaries 'char-set-adjoin chars) (list set)))

(define (char-set-delete set . chars)
  (make-char-set (merge-boundaries only-first?
                                   (boundaries-of 'char-set-delete set)
                                   (chars->boundaries 'char-set-delete chars))))

(define (char-set-complement set)
  (combine-with 'char-set-complement only-first? all-scalar-values (list set)))

(define (char-set-union . sets)
  (combine-with 'char-set-union either? #() sets))

(define (char-set-intersection . sets)
  (combine-with 'char-set-intersection both? all-scalar-values sets))

(define (char-set-xor . sets)
  (combine-with 'char-set-xor only-one? #() sets))

(define (char-set-difference set . others)
  (combine-with 'char-set-difference only-first? (boundaries-of 'char-set-difference set) others))

(define (char-set-diff+intersection set . others)
  (let* ((who 'char-set-diff+intersection)
         (difference (combine-with who only-first? (boundaries-of who set) others)))
    (values difference (char-set-difference set difference))))

(define char-set-adjoin! char-set-adjoin)
(define char-set-delete! char-set-delete)
(define char-set-complement! char-set-complement)
(define char-set-union! char-set-union)
(define char-set-intersection! char-set-intersection)
(define char-set-xor! char-set-xor)
(define char-set-difference! char-set-difference)
(define char-set-diff+intersection! char-set-diff+intersection)
