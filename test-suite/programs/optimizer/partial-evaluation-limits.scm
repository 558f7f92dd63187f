;; Data that is changed is read at run time, and an unfolding that would not end is given up.
;; stdin: 5
;; stdout: (changed-list 1 changed-vector 1 changed-string 1 filled-string 3)
;; stdout: (changed-pairs 1 changed-rest 1)
;; stdout: (circular 3 counted 100005 branching 1048576 growing 5)
;; stdout: (effects (a b c) identity #t #f)
(import (scheme base) (scheme read) (scheme write) (vivace declare))

(declaim (notinline spoil!))

(define n (read))

(define (show . items) (write items) (newline))

(define (spoil! data)
  (cond ((pair? data) (set-car! (cdr data) 'x))
        ((vector? data) (vector-set! data 1 'x))
        (else (string-set! data 1 #\x))))

(define (count-in-list items)
  (cond ((null? items) 0)
        ((eq? (car items) 'x) (+ 1 (count-in-list (cdr items))))
        (else (count-in-list (cdr items)))))

(define (count-in-vector items)
  (do ((i 0 (+ i 1)) (count 0 (if (eq? (vector-ref items i) 'x) (+ count 1) count)))
      ((= i (vector-length items)) count)))

(define (count-in-string text)
  (do ((i 0 (+ i 1)) (count 0 (if (eqv? (string-ref text i) #\x) (+ count 1) count)))
      ((= i (string-length text)) count)))

(let ((nested '(head (a b c))) (items '#(a b c)) (text "abc") (filled "abc"))
  (spoil! (cadr nested))
  (spoil! items)
  (spoil! text)
  (string-fill! filled #\x)
  (show 'changed-list (count-in-list (cadr nested)) 'changed-vector (count-in-vector items)
        'changed-string (count-in-string text) 'filled-string (count-in-string filled)))

(define (run-words words . data)
  (let loop ((words words))
    (cond ((null? words) (count-in-list data))
          ((eq? (car words) 'spoil) (spoil! data) (loop (cdr words)))
          (else (loop (cdr words))))))

(let ((pairs (list 'a 'b)))
  (spoil! pairs)
  (show 'changed-pairs (count-in-list pairs)
        'changed-rest (+ (run-words '(wait spoil) 'a 'b) (run-words '(wait) 'a 'b))))

(define (ticks words steps)
  (cond ((= steps 0) 0)
        ((eq? (car words) 'tick) (+ 1 (ticks (cdr words) (- steps 1))))
        (else (ticks (cdr words) (- steps 1)))))

(define (repeat word times total)
  (if (= times 0) total (repeat word (- times 1) (if (eq? (car word) 'add) (+ total 1) total))))

(define (paths words trail)
  (cond ((null? words) 1)
        ((and (eq? (car words) 'f) (> n 0))
         (+ (paths (cdr words) (cons 0 trail)) (paths (cdr words) (cons 1 trail))))
        (else (length trail))))

(define (pile words left stack)
  (if (and (eq? (car words) 'push) (> left 0)) (pile words (- left 1) (cons 0 stack)) (length stack)))

(show 'circular (ticks '#0=(tick tock . #0#) n)
      'counted (repeat '(add) 100000 n)
      'branching (paths '(f f f f f f f f f f f f f f f f f f f f) '())
      'growing (pile '(push) n '()))

(define (pick words . choices)
  (if (eq? (car words) 'first) (car choices) (apply pick (cdr words) (cdr choices))))

(define (last-of words trail)
  (if (eq? (car words) 'stop) (cons words trail) (last-of (cdr words) (cons n trail))))

(let* ((log '())
       (note (lambda (x) (set! log (cons x log)) x))
       (words '(go stop)))
  (pick '(next first) (note 'a) (note 'b) (note 'c))
  (show 'effects (reverse log)
        'identity (eq? (car (last-of words '())) (cdr words))
        (eq? (cdr (last-of words '())) (cdr (last-of words '())))))
