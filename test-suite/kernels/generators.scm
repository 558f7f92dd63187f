;; Three 64-bit random number generators, with their states in a global, a record and a loop.
(import (scheme base) (scheme read) (scheme write) (scheme bitwise))

(define mask (- (expt 2 64) 1))
(define (low-64 n) (bitwise-and n mask))
(define (fold-down n count) (bitwise-xor n (arithmetic-shift n (- count))))

(define splitmix-state 0)

(define (splitmix!)
  (set! splitmix-state (low-64 (+ splitmix-state #x9e3779b97f4a7c15)))
  (let* ((z (low-64 (* (fold-down splitmix-state 30) #xbf58476d1ce4e5b9)))
         (z (low-64 (* (fold-down z 27) #x94d049bb133111eb))))
    (fold-down z 31)))

(define-record-type xorshift (make-xorshift state) xorshift?
  (state xorshift-state set-xorshift-state!))

(define (xorshift! generator)
  (let* ((x (fold-down (xorshift-state generator) 12))
         (x (bitwise-xor x (low-64 (arithmetic-shift x 25))))
         (x (fold-down x 27)))
    (set-xorshift-state! generator x)
    (low-64 (* x #x2545f4914f6cdd1d))))

(let* ((count (read))
       (seed (read))
       (generator (make-xorshift seed)))
  (set! splitmix-state seed)
  (do ((turn 0 (+ turn 1))
       (linear seed (modulo (+ (* linear 6364136223846793005) 1442695040888963407) (expt 2 64)))
       (mixed 0 (bitwise-xor mixed linear (splitmix!) (xorshift! generator))))
      ((= turn count) (display mixed)))
  (newline))
