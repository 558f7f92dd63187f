;; SRFI 27. The sources are seeded, so the statistical checks give the same result on every run.
;; flags: -I ../numbers
;; stdout: failures: 0
(import (scheme base) (srfi 27) (examples))

(define (draw count next)
  (do ((i 0 (+ i 1)) (results '() (cons (next) results))) ((= i count) results)))

;; Whether 800 draws lie in [0, limit), with each quarter of it within five deviations of its share.
(define (uniform? limit next)
  (let ((counts (make-vector 4 0)))
    (for-each (lambda (x)
                (let ((quarter (exact (floor (/ (* 4 x) limit)))))
                  (vector-set! counts quarter (+ (vector-ref counts quarter) 1))))
              (draw 800 next))
    (<= 139 (apply min (vector->list counts)) (apply max (vector->list counts)) 261)))

(law ((limit (list 4 1000 (* 3 (expt 2 58)) (expt 2 64) (* 5 (expt 10 40)))))
  (uniform? limit (lambda () (random-integer limit))))
(examples (random-integer limit) (1 => 0) (0 raises) (,(- (expt 10 30)) raises) (5.0 raises))

(define source (make-random-source))
(law ((next (list random-real (random-source-make-reals source))))
  (and (inexact? (next)) (uniform? 1 next)))
(law ((unit '(1/1000 1e-3 1e-30)))
  (let ((next (random-source-make-reals source unit)))
    (and (eq? (exact? (next)) (exact? unit)) (uniform? 1 next))))
(examples (lambda (unit) (draw 3 (random-source-make-reals source unit)))
  (1/2 => (1/2 1/2 1/2)) (0 raises) (1 raises))

(define (sample source)
  (let ((next (random-source-make-integers source)))
    (draw 8 (lambda () (next 1000000)))))

(define (sample-after prepare!)
  (let ((source (make-random-source)))
    (prepare! source)
    (sample source)))

(define (seeded seed)
  (sample-after (lambda (source) (apply random-source-pseudo-randomize! source seed))))

(define seeds (list '(0 0) '(0 1) '(1 0) (list (expt 2 64) 0) (list (expt 2 65) 0)))
(law ((a seeds) (b seeds)) (eq? (equal? (seeded a) (seeded b)) (eq? a b)))

(examples equal?
  (,(sample-after values) ,(sample-after values) => #t)
  (,(sample-after random-source-randomize!) ,(sample-after random-source-randomize!) => #f))
(let* ((state (random-source-state-ref source)) (expected (sample source)))
  (examples sample-after
    (,(lambda (other) (random-source-state-set! other state)) => ,expected)))
(examples random-source? (,default-random-source => #t) (5 => #f))
(examples random-source-state-set! (,source (1 2) raises) (,source ,(make-bytevector 32 0) raises))
(examples random-source-pseudo-randomize! (,source -1 0 raises) (5 0 0 raises))

(finish)
