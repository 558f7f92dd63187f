;; A dead cell of a queue points to all that came after it, even once it is old.
;; env: VIVACE_HEAP=2M
;; stdout: short 299999
;; stdout: long 280000
;; stdout: moving-tail 300000
;; stdout: doubly-linked 299900
;; stdout: two-lists 299000
;; stdout: ring 299500
(import (scheme base) (scheme write))

(define n 300000)

(define (show label value)
  (display label)
  (display " ")
  (write value)
  (newline))

;; Passes 1 to n through a queue that keeps `backlog` of them, and returns the last one out.
(define (pump backlog add! remove!)
  (let loop ((k 1) (last 0))
    (cond ((> k n) last)
          (else
           (add! k)
           (if (<= k backlog)
               (loop (+ k 1) last)
               (let ((next (remove!)))
                 (unless (= next (+ last 1)) (error "out of order" last next))
                 (loop (+ k 1) next)))))))

(define-record-type queue (make-queue front back) queue?
  (front front set-front!)
  (back back set-back!))

(define (linked backlog)
  (let* ((sentinel (list 'sentinel))
         (q (make-queue sentinel sentinel)))
    (pump backlog
          (lambda (item)
            (let ((cell (list item)))
              (set-cdr! (back q) cell)
              (set-back! q cell)))
          (lambda ()
            (set-front! q (cdr (front q)))
            (car (front q))))))
(show 'short (linked 1))
(show 'long (linked 20000))

(show 'moving-tail
      (let loop ((last (list 0)))
        (if (= (car last) n)
            (car last)
            (let ((next (list (+ (car last) 1))))
              (set-cdr! last next)
              (loop next)))))

(define-record-type node (make-node item previous next) node?
  (item item)
  (previous previous set-previous!)
  (next next set-next!))

(define first-node (make-node 0 #f #f))
(define last-node first-node)
(show 'doubly-linked
      (pump 100
            (lambda (item)
              (set-next! last-node (make-node item last-node #f))
              (set! last-node (next last-node)))
            (lambda ()
              (set! first-node (next first-node))
              (set-previous! first-node #f)
              (item first-node))))

(show 'two-lists
      (let ((in '()) (out '()))
        (pump 1000
              (lambda (item) (set! in (cons item in)))
              (lambda ()
                (when (null? out)
                  (set! out (reverse in))
                  (set! in '()))
                (let ((item (car out)))
                  (set! out (cdr out))
                  item)))))

(show 'ring
      (let ((slots (make-vector 501 #f)) (read 0))
        (pump 500
              (lambda (item) (vector-set! slots (modulo item 501) (list item)))
              (lambda ()
                (set! read (+ read 1))
                (car (vector-ref slots (modulo read 501)))))))
