;; Infers the types of lambda terms by unification, with polymorphic `let`.
;; Input: a repeat count, then DEPTH.

(import (scheme base) (scheme cxr) (scheme read) (scheme write))

(define-record-type variable
  (make-variable level link)
  variable?
  (level level set-level!)
  (link link set-link!))

(define generic-level 1000000)

;; A type is a variable, or a constructor's name followed by types.
(define (resolve type)
  (if (and (variable? type) (link type))
      (let ((end (resolve (link type))))
        (set-link! type end)
        end)
      type))

(define (for-each-variable visit type)
  (let ((type (resolve type)))
    (if (variable? type)
        (visit type)
        (for-each (lambda (part) (for-each-variable visit part)) (cdr type)))))

(define (bind! variable type)
  (for-each-variable (lambda (other)
                       (when (eq? other variable) (raise 'infinite-type))
                       (set-level! other (min (level other) (level variable))))
                     type)
  (set-link! variable type))

(define (unify! a b)
  (let ((a (resolve a)) (b (resolve b)))
    (cond ((eq? a b))
          ((variable? a) (bind! a b))
          ((variable? b) (bind! b a))
          ((eq? (car a) (car b)) (for-each unify! (cdr a) (cdr b)))
          (else (raise 'mismatch)))))

(define (generalize! type depth)
  (for-each-variable (lambda (v) (when (> (level v) depth) (set-level! v generic-level))) type)
  type)

(define (instantiate scheme depth)
  (let ((copies '()))
    (let copy ((type scheme))
      (let ((type (resolve type)))
        (cond ((pair? type) (cons (car type) (map copy (cdr type))))
              ((< (level type) generic-level) type)
              ((assq type copies) => cdr)
              (else (let ((fresh (make-variable depth #f)))
                      (set! copies (cons (cons type fresh) copies))
                      fresh)))))))

(define (infer term scope depth)
  (cond ((number? term) '(int))
        ((boolean? term) '(bool))
        ((symbol? term) (instantiate (cdr (assq term scope)) depth))
        (else
         (case (car term)
           ((lambda)
            (let ((parameter (make-variable depth #f)))
              `(-> ,parameter ,(infer (caddr term) `((,(cadr term) . ,parameter) ,@scope) depth))))
           ((let)
            (let ((bound (generalize! (infer (caddr term) scope (+ depth 1)) depth)))
              (infer (cadddr term) `((,(cadr term) . ,bound) ,@scope) depth)))
           ((if)
            (unify! (infer (cadr term) scope depth) '(bool))
            (let ((result (infer (caddr term) scope depth)))
              (unify! result (infer (cadddr term) scope depth))
              result))
           ((pair) (cons 'pair (map (lambda (part) (infer part scope depth)) (cdr term))))
           (else
            (let ((result (make-variable depth #f)))
              (unify! (infer (car term) scope depth) `(-> ,(infer (cadr term) scope depth) ,result))
              result))))))

(define (type-size type)
  (let ((type (resolve type)))
    (if (variable? type) 1 (apply + 1 (map type-size (cdr type))))))

(define (nested depth body)
  (if (= depth 0)
      body
      `(let f (lambda x (if #t (pair ((twice id) x) (f x)) (pair x (f (id x)))))
         ,(nested (- depth 1) body))))

(define (run depth)
  (map (lambda (body)
         (guard (failure ((symbol? failure) failure))
           (type-size
            (infer `(let id (lambda x x)
                      (let twice (lambda g (lambda x (g (g x))))
                        (let f id ,(nested depth body))))
                   '() 0))))
       '((f 1) (pair (f f) (f #t)) (lambda y (y y)) (if (f 1) 1 2))))

(let* ((count (read))
       (depth (read)))
  (do ((i 0 (+ i 1))
       (result #f (run depth)))
      ((= i count) (write result) (newline))))
