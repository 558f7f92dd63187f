;; The one loop over a list argument, which rejects improper and circular lists.
;;
;; A walk counts its steps, and looks for a cycle once, when the count gets suspiciously high.
;; That costs less than a second pointer, and keeps nothing behind the walk alive.
(define-library (vivace internal list-walk)
  (import (vivace internal syntax)
          (vivace internal control))
  (export walk-list list-length list-end check-list-end)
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
                  (when (%fx= steps suspicious-length)
                    (%cold)
                    (reject-cycle who pair))
                  (let-syntax ((next (syntax-rules ()
                                       ((_ . arguments)
                                        (loop (cdr pair) (%fx+ steps 1) . arguments)))))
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

    ;; For walks over several lists, which stop at the first that has no more pairs.
    (define (check-list-end who rest)
      (unless (or (null? rest) (pair? rest))
        (wrong-argument who "a list" rest)))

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
        (next (%fx+ count 1))))))
