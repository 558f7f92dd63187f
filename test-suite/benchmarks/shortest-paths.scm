;; Dijkstra's algorithm on a random road map: linked mutable records and a pairing heap.
;; Input: a repeat count, then SIZE.

(import (scheme base) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define-record-type town
  (make-town roads distance)
  town?
  (roads roads set-roads!)
  (distance distance set-distance!))

(define-record-type road
  (make-road destination miles)
  road?
  (destination destination) (miles miles))

;; The empty heap is the empty list.
(define-record-type heap
  (make-heap priority item children)
  heap?
  (priority priority) (item item) (children children))

(define (meld a b)
  (define (adopt parent child)
    (make-heap (priority parent) (item parent) (cons child (children parent))))
  (cond ((null? a) b)
        ((null? b) a)
        ((< (priority b) (priority a)) (adopt b a))
        (else (adopt a b))))

(define (meld-all heaps)
  (cond ((null? heaps) '())
        ((null? (cdr heaps)) (car heaps))
        (else (meld (meld (car heaps) (cadr heaps)) (meld-all (cddr heaps))))))

(define (random-map size)
  (let ((random (make-random 17))
        (towns (vector-map (lambda (roads) (make-town roads #f)) (make-vector size '()))))
    (do ((i 0 (+ i 1)))
        ((= i (* 5 size)) towns)
      (let* ((from (vector-ref towns (remainder i size)))
             (to (vector-ref towns (random size))))
        (set-roads! from (cons (make-road to (+ 1 (random 100))) (roads from)))))))

(define (add-roads queue here)
  (do ((rest (roads here) (cdr rest))
       (queue queue (let ((next (destination (car rest)))
                          (total (+ (distance here) (miles (car rest)))))
                      (if (distance next) queue (meld (make-heap total next '()) queue)))))
      ((null? rest) queue)))

(define (measure-from! start)
  (let loop ((queue (make-heap 0 start '())))
    (unless (null? queue)
      (let ((here (item queue))
            (rest (meld-all (children queue))))
        (cond ((distance here) (loop rest))
              (else (set-distance! here (priority queue))
                    (loop (add-roads rest here))))))))

(define (run size)
  (let ((towns (random-map size))
        (reached 0)
        (total 0))
    (measure-from! (vector-ref towns 0))
    (vector-for-each (lambda (t)
                       (when (distance t)
                         (set! reached (+ reached 1))
                         (set! total (+ total (distance t)))))
                     towns)
    (list reached total)))

(let* ((count (read))
       (size (read)))
  (do ((i 0 (+ i 1))
       (result #f (run size)))
      ((= i count) (write result) (newline))))
