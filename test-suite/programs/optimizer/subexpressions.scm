;; Loads, tests and pure calls are reused until something can have changed them.
;; stdin: 20 (1 2)
;; mir: across-call lacks fail
;; mir: same-answer lacks 'never
;; mir: after-store has fail
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define size (read))
(define items (read))

(define-record-type holder (make-holder fixed varying) holder? (fixed fixed) (varying varying vary!))

(define (show value)
  (%never-inline)
  (write value)
  (newline))

(define (across-call h)
  (%never-inline)
  (if (pair? (fixed h))
      (begin (show 'between) (car (fixed h)))
      'none))

;; stdout: between
;; stdout: 1
(show (across-call (make-holder items items)))

(define (clear! h)
  (%never-inline)
  (vary! h size))

(define (after-store h)
  (%never-inline)
  (if (pair? (varying h))
      (begin (clear! h) (car (varying h)))
      'none))

;; stdout: (20)
(show (guard (e (#t (error-object-irritants e))) (after-store (make-holder items items))))

(define (odd-length? items)
  (%never-inline)
  (and (pair? items) (not (odd-length? (cdr items)))))

(define (same-answer items)
  (%never-inline)
  (if (odd-length? items) (if (odd-length? items) 'odd 'never) 'even))

;; stdout: (even odd)
(show (list (same-answer items) (same-answer (cdr items))))

;; A store by a handler that escapes is seen too.
(define (stored-by-handler h)
  (%never-inline)
  (let* ((before (varying h))
         (caught (call/cc
                  (lambda (k)
                    (with-exception-handler (lambda (e) (vary! h 'changed) (k 'caught))
                                            (lambda () (car size)))))))
    (list before caught (varying h))))

;; stdout: (20 caught changed)
(show (stored-by-handler (make-holder size size)))
