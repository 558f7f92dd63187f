;; Takes the name of a workload and its size, and writes the result.
(import (scheme base) (scheme process-context) (scheme write))

(define (iota-list count)
  (do ((k count (- k 1)) (items '() (cons k items))) ((= k 0) items)))

;; Each frame holds a vector of this length.
(define (recursion depth length)
  (let descend ((depth depth))
    (if (= depth 0)
        0
        (let* ((held (make-vector length 1))
               (below (descend (- depth 1))))
          (+ below (vector-ref held (modulo below length)))))))

;; Holds so many MiB of pairs, replaces each list of them twice over, and adds them all up.
(define (live-heap mebibytes)
  (let* ((count (* 64 mebibytes))
         (lists (make-vector count '())))
    (do ((k 0 (+ k 1))) ((= k (* 3 count)))
      (vector-set! lists (modulo (* k 7919) count) (iota-list 1024)))
    (do ((k 0 (+ k 1)) (sum 0 (+ sum (apply + (vector-ref lists k)))))
        ((= k count) (/ sum (* 64 512 1025))))))

(define seed 1)
(define (random limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

;; Each round replaces about 8 MiB of vectors with others, whose lengths are 1 to 4,096 in turn.
;; One in fifty lives on for a random time, and splits the space that its neighbours leave.
(define (fragments rounds)
  (let ((lasting (make-vector 1000 #f)))
    (do ((round 0 (+ round 1)) (previous #f (fill-round round lasting previous)))
        ((= round rounds) round))))

(define (fill-round round lasting previous)
  (let* ((length (expt 2 (modulo round 13)))
         (batch (make-vector (quotient 700000 (+ length 2)) #f)))
    (do ((k 0 (+ k 1))) ((= k (vector-length batch)) batch)
      (vector-set! batch k (make-vector (+ length (random length)) k))
      (when (= (random 50) 0)
        (vector-set! lasting (random 1000) (vector-ref batch k))))))

;; Leaves holes that are too small for all that follows.
(define (widening-holes)
  (let ((length 1))
    (keep-making
     (lambda ()
       (set! length (+ length 2))
       (every-eighth (map (lambda (k) (make-vector length k))
                          (iota-list (quotient 500000 length))))))))

(define (every-eighth items)
  (do ((items items (cdr items))
       (k 0 (+ k 1))
       (kept '() (if (= (modulo k 8) 0) (cons (car items) kept) kept)))
      ((null? items) kept)))

(define kept #f)

(define (keep-making make)
  (set! kept (cons (make) kept))
  (keep-making make))

(define endless -1)

(define (run name size)
  (case name
    ((recursion) (recursion size 1))
    ((live-heap) (live-heap size))
    ((fragments) (fragments size))
    ((endless-recursion) (recursion endless size))
    ((endless-vectors) (keep-making (lambda () (make-vector size 0))))
    ((endless-holes) (widening-holes))
    ((endless-symbols) (keep-making (lambda () (string->symbol (number->string (random size))))))
    ((endless-squares) (let loop ((n size)) (if (even? n) n (loop (* n n)))))
    ((endless-text) (let ((port (open-output-string)) (text (make-string size #\a)))
                      (do () (#f) (write-string text port))))
    ((heap-then-stack) (set! kept (iota-list (* size 65536))) (recursion endless 1))
    ((stack-then-heap) (recursion size 1) (keep-making (lambda () (list 1))))))

(write (run (string->symbol (cadr (command-line))) (string->number (list-ref (command-line) 2))))
(when (eq? kept (command-line))
  (write kept))
