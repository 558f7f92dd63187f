;; Optional arguments, and the ranges of strings that most procedures take.

;; Defines a procedure with optional arguments, without a rest list.
(define-syntax define-with-defaults
  (syntax-rules ()
    ((_ (name required ...) ((optional default) ...) body ...)
     (begin
       (define (complete required ... optional ...) body ...)
       (define name (arity-clauses complete (required ...) ((optional default) ...)))))))

(define-syntax arity-clauses
  (syntax-rules ()
    ((_ complete (given ...) () clause ...)
     (case-lambda clause ... ((given ...) (complete given ...))))
    ((_ complete (given ...) ((next next-default) (later default) ...) clause ...)
     (arity-clauses complete (given ... next) ((later default) ...) clause ...
                    ((given ...)
                     (let* ((next next-default) (later default) ...)
                       (complete given ... next later ...)))))))

;; The same, with a start and an end for each of one or two strings after the other arguments.
(define-syntax define-on-range
  (syntax-rules ()
    ((_ (name required ...) (optional ...) (text start end) body ...)
     (define-with-defaults (name required ...)
         (optional ... (start 0) (end (string-size 'name text)))
       (check-range 'name start end (string-size 'name text))
       (let () body ...)))))

(define-syntax define-on-two-ranges
  (syntax-rules ()
    ((_ (name required ...) (a a-start a-end) (b b-start b-end) body ...)
     (define-on-range (name required ...) ((a-start 0) (a-end (string-size 'name a)))
         (b b-start b-end)
       (check-range 'name a-start a-end (string-size 'name a))
       (let () body ...)))))

;;; For the user's own procedures

(define (substring-spec-ok? text start end)
  (and (string? text) (%fixnum? start) (%fixnum? end)
       (%fx<= 0 start) (%fx<= start end) (%fx<= end (string-length text))))

(define (check-substring-spec client text start end)
  (unless (substring-spec-ok? text start end)
    (error "not a range of a string:" client text start end)))

(define (string-parse-start+end client text arguments)
  (let* ((size (string-size 'string-parse-start+end text))
         (start (if (pair? arguments) (car arguments) 0))
         (later (if (pair? arguments) (cdr arguments) '()))
         (end (if (pair? later) (car later) size)))
    (check-substring-spec client text start end)
    (values (if (pair? later) (cdr later) '()) start end)))

(define (string-parse-final-start+end client text arguments)
  (let-values (((rest start end) (string-parse-start+end client text arguments)))
    (unless (null? rest)
      (error "too many arguments after a range:" client rest))
    (values start end)))

(define-syntax let-string-start+end
  (syntax-rules ()
    ((_ (start end) client text arguments body ...)
     (let-values (((start end) (string-parse-final-start+end client text arguments))) body ...))
    ((_ (start end rest) client text arguments body ...)
     (let-values (((rest start end) (string-parse-start+end client text arguments))) body ...))))
