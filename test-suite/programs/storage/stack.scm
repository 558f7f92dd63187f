;; Objects that are only passed downward live in the frame, where the collector keeps them up to date.
;; stdin: 6
;; stdout: (21 (6 5 4 3 2 1) 15 7.5 (1 2 3 4 5 6) 6 (6) 21 done)
;; mir: total has make-on-stack record
;; mir: snapshot has make-on-stack closure
;; mir: variadic has make-on-stack pair
;; mir: histogram has make-on-stack vector
;; mir: average has make-on-stack doubles
;; mir: declared has make-on-stack record
;; mir: leaked lacks make-on-stack
;; mir: returned lacks make-on-stack
;; mir: ping lacks make-on-stack
;; env: VIVACE_STACK=1M
(import (scheme base) (scheme read) (scheme write) (vivace declare)
        (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

(define n (read))
(define-record-type tally (make-tally sum notes) tally? (sum sum set-sum!) (notes notes set-notes!))

(define kept #f)
(define-apart (churn!) (set! kept (make-list 50 n)))
(define-apart (numbers n) (if (zero? n) '() (cons n (numbers (- n 1)))))

(define-apart (add-all! tally)
  (do ((rest (notes tally) (cdr rest))) ((null? rest))
    (churn!)
    (set-sum! tally (+ (sum tally) (car rest)))))

(define-apart (total n)
  (let ((tally (make-tally 0 (numbers n))))
    (churn!)
    (add-all! tally)
    (sum tally)))

;; Too many procedures come here to be told apart.
(define procedures (list car cdr abs not length reverse))
(define-apart (later procedure argument) (churn!) (procedure argument))

;; The closure holds a cell, and only they hold the list.
(define-apart (snapshot n)
  (later (list-ref procedures (- n 2)) '())
  (let* ((calls 0)
         (data (numbers n))
         (result (later (lambda (step) (set! calls (+ calls step)) (churn!) (list-copy data)) 1)))
    (and (= calls 1) result)))

(define-apart (sum-of . terms)
  (let loop ((terms terms) (sum 0))
    (churn!)
    (if (null? terms) sum (loop (cdr terms) (+ sum (length (car terms)))))))

(define-apart (variadic n) (- (sum-of (numbers n) (numbers 5) (numbers n)) 2))

(define-apart (count! counts i) (churn!) (vector-set! counts i (+ (vector-ref counts i) 1)))

(define-apart (histogram n)
  (let ((counts (make-vector 4 0)))
    (do ((i 0 (+ i 1))) ((= i n) (vector-ref counts 1))
      (count! counts (modulo i 4)))))

(define-apart (mean values)
  (do ((i 0 (+ i 1)) (sum 0.0 (+ sum (vector-ref values i))))
      ((= i (vector-length values)) (/ sum i))
    (churn!)))

(define-apart (average n) (* 1.5 (mean (vector 4.0 (if (odd? n) 1.0 6.0)))))

(define-apart (note-all! tally n)
  (if (zero? n)
      (notes tally)
      (begin (set-notes! tally (cons n (notes tally))) (churn!) (note-all! tally (- n 1)))))

(define-apart (declared n)
  (let ((tally (make-tally 0 '())))
    (declare (dynamic-extent tally))
    (note-all! tally n)))

;; A declaration that is wrong does no harm.
(define leak #f)
(define-apart (leaked n)
  (let ((tally (make-tally n '())))
    (declare (dynamic-extent tally))
    (set! leak tally)
    (add-all! tally)
    n))

(define-apart (same x) (set-car! x (car x)) x)
(define-apart (returned n) (let ((result (same (list n)))) (churn!) result))

;; Each iteration reads the one before.
(define-apart (chain n)
  (let loop ((i 1) (previous (make-tally 0 '())))
    (if (> i n)
        (sum previous)
        (let ((next (make-tally 0 (list i))))
          (add-all! next)
          (set-sum! next (+ (sum next) (sum previous)))
          (loop (+ i 1) next)))))

(define-apart (ping count)
  (let ((tally (make-tally count '())))
    (declare (dynamic-extent tally))
    (pong tally)))

(define-apart (pong tally)
  (set-sum! tally (- (sum tally) 1))
  (if (zero? (sum tally)) 'done (ping (sum tally))))

(write (list (total n) (snapshot n) (variadic n) (+ (average n) (- (histogram n) 2)) (declared n)
             (begin (leaked n) (total 1) (sum leak)) (returned n) (chain n) (ping (* n 20000))))
(newline)
