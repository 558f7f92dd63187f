;; `define-command`, which parses `argv`, binds variables to what it finds, and runs its body.
;;
;; The macro binds the variables and describes the clauses as data, for `parse-command`.

;; Holds the options of which `kind` says how many may be given, or else one parameter.
(define-record-type clause
  (make-clause kind contents used?)
  clause?
  (kind clause-kind)
  (contents clause-contents)
  (used? clause-used? set-clause-used!))

(define-record-type option
  (make-option name note! parameters)
  option?
  (name option-name)
  (note! option-note!)
  (parameters option-parameters))

(define-record-type parameter
  (make-command-parameter label store!)
  parameter?
  (label parameter-label)
  (store! parameter-store!))

(define-syntax define-command
  (syntax-rules ()
    ((_ (name clause ...) body ...)
     (let (((%name "string-argument") string-argument)
           ((%name "integer-argument") integer-argument)
           ((%name "real-argument") real-argument))
       (bind-clauses (clause ...) () () body ...)))))

;; Gathers the bindings of the variables, and the descriptions of the clauses.
(define-syntax bind-clauses
  (syntax-rules ()
    ((_ () bindings (description ...) body ...)
     (let bindings
       (define clauses (list description ...))
       (define ((%name "usage")) (refuse-command clauses))
       (parse-command clauses (%name "usage"))
       (let () (begin) body ...)))
    ((_ ((kind (name flag (variable . parameter) ...) ...) . more) (binding ...) (description ...)
        . body)
     (bind-clauses
      more
      (binding ... (flag #f) ... (variable (initial-value . parameter)) ... ...)
      (description ...
       (make-clause 'kind
                    (list (make-option name
                                       (lambda () (set! flag #t))
                                       (list (describe-parameter kind variable . parameter) ...))
                          ...)
                    #f))
      . body))
    ((_ ((kind (variable . parameter)) . more) (binding ...) (description ...) . body)
     (bind-clauses
      more
      (binding ... (variable (initial-value . parameter)))
      (description ... (make-clause 'kind (describe-parameter kind variable . parameter) #f))
      . body))))

(define-syntax initial-value
  (syntax-rules ()
    ((_ label parser) '())
    ((_ label parser default) default)))

;; A parameter that can be given many times gathers a list, with the last first.
(define-syntax describe-parameter
  (syntax-rules ()
    ((_ kind variable label parser . default)
     (make-command-parameter
      label
      (lambda (text usage)
        (let ((value (parser text usage)))
          (set! variable (case 'kind
                           ((any-number at-least-one rest) (cons value variable))
                           (else value)))))))))

(define (string-argument text usage) text)

(define (integer-argument text usage)
  (let ((number (string->number text)))
    (if (exact-integer? number) number (usage))))

(define (real-argument text usage)
  (let ((number (string->number text)))
    (if (real? number) (inexact number) (usage))))

(define (positional? clause) (parameter? (clause-contents clause)))

(define (parse-command clauses usage)
  (define (store-next! parameter arguments)
    (when (null? arguments) (usage))
    ((parameter-store! parameter) (car arguments) usage)
    (cdr arguments))

  (define (take-option! clause option arguments)
    (when (and (clause-used? clause) (memq (clause-kind clause) '(at-most-one exactly-one)))
      (usage))
    (set-clause-used! clause #t)
    ((option-note! option))
    (do ((parameters (option-parameters option) (cdr parameters))
         (arguments arguments (store-next! (car parameters) arguments)))
        ((null? parameters) arguments)))

  (define (take-options! arguments)
    (let search ((clauses clauses))
      (cond ((null? arguments) arguments)
            ((null? clauses) (if (string=? (car arguments) "-usage") (usage) arguments))
            ((find-option (car clauses) (car arguments))
             => (lambda (option)
                  (take-options! (take-option! (car clauses) option (cdr arguments)))))
            (else (search (cdr clauses))))))

  (define (finish-clause! clause arguments)
    (let ((parameter (clause-contents clause)))
      (case (clause-kind clause)
        ((at-least-one exactly-one) (if (clause-used? clause) arguments (usage)))
        ((required) (store-next! parameter arguments))
        ((optional) (if (null? arguments) arguments (store-next! parameter arguments)))
        ((rest) (do ((arguments arguments (store-next! parameter arguments)))
                    ((null? arguments) arguments)))
        (else arguments))))

  (do ((clauses clauses (cdr clauses))
       (arguments (take-options! (cdr (vector->list argv)))
                  (finish-clause! (car clauses) arguments)))
      ((null? clauses) (unless (null? arguments) (usage)))))

(define (option-flag option) (string-append "-" (option-name option)))

(define (find-option clause argument)
  (let search ((options (if (positional? clause) '() (clause-contents clause))))
    (cond ((null? options) #f)
          ((string=? argument (option-flag (car options))) (car options))
          (else (search (cdr options))))))

;;; The usage message

(define (join-words separator words)
  (if (null? (cdr words))
      (car words)
      (string-append (car words) separator (join-words separator (cdr words)))))

(define (option-usage option)
  (join-words " " (cons (option-flag option) (map parameter-label (option-parameters option)))))

(define (clause-usage clause)
  (let* ((contents (clause-contents clause))
         (text (cond ((positional? clause) (parameter-label contents))
                     ((null? (cdr contents)) (option-usage (car contents)))
                     (else (string-append "[" (join-words "|" (map option-usage contents)) "]")))))
    (case (clause-kind clause)
      ((required exactly-one) text)
      ((any-number rest) (string-append "[" text "]*"))
      ((at-least-one) (string-append "[" text "]+"))
      (else (string-append "[" text "]")))))

(define (refuse-command clauses)
  (panic (join-words " " (cons "usage:" (cons (vector-ref argv 0) (map clause-usage clauses))))))
