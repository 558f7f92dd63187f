;; The one loop over a list argument, which rejects improper and circular lists.
;;
;; A walk counts its steps, and looks for a cycle once, when the count gets suspiciously high.
;; That costs less than a second pointer, and keeps nothing behind the walk alive.
(define-library (vivace internal list-walk)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments))
  (export walk-list define-list-traversal list-length list-end all-pairs? cdrs)
  (begin
    ;; (walk-list WHO NEXT ((PAIR LIST) (VARIABLE INITIAL) ...) RESULT BODY ...)
    ;;
    ;; A named let that runs BODY with PAIR bound to a pair of LIST, and yields RESULT at the end
    ;; of the list. `(NEXT VALUE ...)` goes on to the following pair.
    (define-syntax walk-list
      (syntax-rules ()
        ((_ who next ((pair list) binding ...) result body ...)
         (let loop ((pair list) (steps 0) binding ...)
           (cond ((pair? pair)
                  (when (and (%may-be-circular? pair) (%fx= steps suspicious-length))
                    (%cold)
                    (reject-cycle who pair))
                  (let-calls (((next . values) (loop (cdr pair) (%fx+ steps 1) . values)))
                    body ...))
                 ((null? pair) result)
                 (else (reject-end who pair steps)))))))

    (define suspicious-length 4000000)

    (define (reject-cycle who pair)
      (%never-inline)
      (when (pair? (list-end pair))
        (raise-error who "expected a list, but it is circular")))

    (define (reject-end who end steps)
      (if (%fx= steps 0)
          (wrong-argument who "a list" end)
          (raise-error who "expected a list, but it is improper and ends in" end)))

    ;; What follows the last pair of a chain, or some pair if the chain is circular.
    (define (list-end chain)
      (let loop ((fast chain) (slow chain))
        (if (pair? fast)
            (let ((next (cdr fast)))
              (cond ((not (pair? next)) next)
                    ((eq? next slow) next)
                    (else (loop (cdr next) (cdr slow)))))
            fast)))

    (define (list-length who list)
      (walk-list who next ((pair list) (count 0)) count
        (next (%fx+ count 1))))

    ;; ---- Several lists at once, up to the end of the shortest ----

    ;; (define-list-traversal (NAME PARAMETER ...) (NEXT CALL [LAST?]) (BINDING ...)
    ;;   RESULT BODY ...)
    ;;
    ;; Defines a procedure that takes one or more lists after its parameters, and walks them as
    ;; `walk-list` does. In BODY, `(CALL PROCEDURE EXTRA ...)` applies a procedure to the current
    ;; elements and then the extra arguments, and `(LAST?)` tells whether a list ends after them.
    (define-syntax define-list-traversal
      (syntax-rules ()
        ((_ header (next call) . rest)
         (define-list-traversal header (next call last?) . rest))
        ((_ (name parameter ...) (next call last?) (binding ...) result body ...)
         (define name
           (case-lambda
             ((parameter ... items)
              (walk-list 'name next ((pair items) binding ...) result
                (let-calls (((call procedure . extras) (procedure (car pair) . extras))
                            ((last?) (null? (cdr pair))))
                  body ...)))
             ((parameter ... as bs)
              (walk-together 'name (next call last?) (as bs) (binding ...) result body ...))
             ((parameter ... as bs cs)
              (walk-together 'name (next call last?) (as bs cs) (binding ...) result body ...))
             ((parameter ... first . others)
              (let loop ((lists (cons first others)) binding ...)
                (if (all-pairs? 'name lists)
                    (let-calls (((next . values) (loop (cdrs lists) . values))
                                ((call procedure . extras) (apply procedure (cars lists . extras)))
                                ((last?) (not (all-pairs? 'name (cdrs lists)))))
                      body ...)
                    result))))))))

    (define-syntax walk-together
      (syntax-rules ()
        ((_ who (next call last?) (items ...) (binding ...) result body ...)
         (let loop ((items items) ... binding ...)
           (if (and (pair? items) ...)
               (let-calls (((next . values) (loop (cdr items) ... . values))
                           ((call procedure . extras) (procedure (car items) ... . extras))
                           ((last?) (or (null? (cdr items)) ...)))
                 body ...)
               (begin (check-list-end who items) ...
                      result))))))

    (define (check-list-end who rest)
      (unless (or (null? rest) (pair? rest))
        (wrong-argument who "a list" rest)))

    (define (all-pairs? who lists)
      (let loop ((lists lists) (all? #t))
        (if (null? lists)
            all?
            (begin (check-list-end who (car lists))
                   (loop (cdr lists) (and all? (pair? (car lists))))))))

    (define (cars lists . extras)
      (let loop ((lists lists))
        (if (null? lists) extras (cons (car (car lists)) (loop (cdr lists))))))

    (define (cdrs lists)
      (if (null? lists) '() (cons (cdr (car lists)) (cdrs (cdr lists)))))))
