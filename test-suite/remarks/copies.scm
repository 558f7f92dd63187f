;; Remarks speak of the final code, and of every copy of a form.

(define (head items) (car items)) ;~ Ityp1 missed, no Ityp1 done
(define (second-of items) (cdr items)) ;~ Ityp1 done, no Ityp1 missed
(define datum (read))
(write (list (head (cons datum 1)) (head datum) (second-of (cons 1 datum))))

(define (both a b) (cons a b)) ;~ Idyn4, no Idyn3 done
(write (car (both datum 2)))
(write (both datum 3))

(define (report tracing?)
  (newline)
  (when tracing?
    (write (* 1.5 (car datum))))) ;~ no Igen4, no Ityp1, no Tgen1
(report #f)

(do ((i 0 (+ i 1))) ;~ Ityp2 done, Targ2 info (integer 0 9), Tres1 info (integer 1 10)
    ((> i 9))
  (write i))

(define (twice f x) (f (f x))) ;~ no Ifnc1, no Call1
(write (twice second-of (cons 1 (cons datum 2))))

(define (choose n)
  (case n ((0) car) ((1) cdr) ((2) (lambda (x) x)) ((3) not) (else length)))
(write ((choose datum) datum)) ;~ Ifnc1 missed indirect, Igen9
