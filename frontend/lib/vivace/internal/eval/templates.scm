;; The templates of `syntax-rules`.

(define (instantiate template matches macro)
  (define aliases '())
  (define (rename identifier)
    (unless (assq identifier aliases)
      (set! aliases (cons (cons identifier (make-alias identifier (macro-scope macro))) aliases)))
    (cdr (assq identifier aliases)))
  (define (build template matches escaped?)
    (cond ((assq template matches) => variable-value)
          ((identifier? template) (rename template))
          ((vector? template) (list->vector (build (vector->list template) matches escaped?)))
          ((not (pair? template)) template)
          (escaped? (cons (build (car template) matches #t) (build (cdr template) matches #t)))
          ((ellipsis? (car template) macro) (build (car (operands template 1 1)) matches #t))
          (else (let ((count (ellipsis-count template macro)))
                  (append (repeat (car template) count matches)
                          (build (list-tail template (+ count 1)) matches #f))))))
  (define (repeat element count matches)
    (if (zero? count)
        (list (build element matches #f))
        (append-map (lambda (matches) (repeat element (- count 1) matches))
                    (steps element (occurrences element (- count 1) matches macro) matches))))
  (build template matches #f))

(define (variable-value entry)
  (unless (null? (match-repetitions (cdr entry)))
    (bad-syntax "a pattern variable needs more ellipses:" (car entry)))
  (match-value (cdr entry)))

;; How many ellipses follow the first element of `forms`.
(define (ellipsis-count forms macro)
  (if (repeated? forms macro) (+ (ellipsis-count (cdr forms) macro) 1) 0))

;; One place where a template names a variable, under `depth` ellipses of the template's own.
(define-record-type occurrence
  (make-occurrence variable match depth)
  occurrence?
  (variable occurrence-variable)
  (match occurrence-match)
  (depth occurrence-depth))

(define (occurrence-repetitions occurrence)
  (match-repetitions (occurrence-match occurrence)))

(define (occurrences template depth matches macro)
  (cond ((assq template matches)
         => (lambda (entry) (list (make-occurrence template (cdr entry) depth))))
        ((vector? template) (occurrences (vector->list template) depth matches macro))
        ((pair? template)
         (let ((deeper (+ depth (ellipsis-count template macro))))
           (append (occurrences (car template) deeper matches macro)
                   (occurrences (cdr template) depth matches macro))))
        (else '())))

;; An ellipsis steps through a variable that the ellipses inside it cannot exhaust, and through the
;; neighbours of such a variable that come from the same repetition.
(define (stepped-occurrences all)
  (let ((deep (keep (lambda (it) (> (length (occurrence-repetitions it)) (occurrence-depth it)))
                    all)))
    (keep (lambda (it) (and (pair? (occurrence-repetitions it)) (member it deep in-step?)))
          all)))

(define (in-step? a b)
  (and (= (occurrence-depth a) (occurrence-depth b))
       (eq? (car (occurrence-repetitions a)) (car (occurrence-repetitions b)))))

;; The matches to build `element` with, once for each repeat.
(define (steps element all matches)
  (let ((stepped (stepped-occurrences all)))
    (when (null? stepped)
      (bad-syntax "no pattern variable repeats in" element))
    (let ((columns (map split-occurrence stepped)))
      (unless (apply = (length (car columns)) (map length columns))
        (bad-syntax "pattern variables have different lengths in" element))
      (apply map (lambda entries (append entries matches)) columns))))

(define (split-occurrence occurrence)
  (let ((inner (cdr (occurrence-repetitions occurrence))))
    (map (lambda (value) (cons (occurrence-variable occurrence) (make-match inner value)))
         (match-value (occurrence-match occurrence)))))
