;; A fused chain gives the results, errors and effects of its passes run one after another.
;; flags: -I ../../support
;; env: VIVACE_THREADS=3
;; stdout: all as expected
(import (scheme base) (scheme inexact) (srfi 4) (vivace array) (expect))

(define log '())
(define (note! event) (set! log (cons event log)) event)

(define-syntax events
  (syntax-rules ()
    ((_ expression)
     (begin (set! log '())
            (guard (error (#t (note! (error-object-irritants error)))) expression)
            (reverse log)))))

(define (counting size type)
  (let ((array (make-array size type)))
    (do ((i 0 (+ i 1))) ((= i size) array)
      (aset! array i i))))

(define (twice x) (* 2 x))
(define (refuse bad) (lambda (x) (if (= x bad) (error "refused" x) x)))
(define small (counting 4 't))
(define reals (counting 4 'double-float))

(expect
 ((array-fold + 0 (array-map twice (array-map (lambda (x) (+ x 1)) reals))) 20.0)
 ((let* ((a (vector-map twice small)) (b (vector-map list small))) (vector-map cons a b))
  #((0 0) (2 1) (4 2) (6 3)))
 ((vector-map + (vector-map twice small) #(10 20)) #(10 22))
 ((vector-map twice (vector-map (lambda (x) (expt 10 (* 10 x))) small))
  #(2 20000000000 200000000000000000000 2000000000000000000000000000000))
 ;; The array in between rounds its elements, and refuses those that do not fit.
 ((array-fold + 0.0 (array-map (lambda (x) 0.1) (f32vector 0))) 0.10000000149011612)
 ((events (array-map (lambda (x) (- x 300)) (array-map (lambda (x) (+ x 300)) #u8(1)))) ((301)))

 ((events (vector-map (lambda (x) (note! (- x))) (vector-map note! #(1 2)))) (1 2 -1 -2))
 ((events (array-map (lambda (x) (if (= x 0) (error "late" x) x))
                     (array-map (lambda (x) (if (= x 3) (error "early" x) x)) small)))
  ((3)))
 ((events (array-map (refuse 0) (array-map (refuse 2) small))) ((2)))
 ((events (array-map + (array-map note! #(1)) (vector (note! 2)))) (1 2))
 ((events (let ((a (array-map note! #(1)))) (note! 2) (array-map twice a))) (1 2))
 ((events (array-map 'none (array-map twice (vector)))) ((none)))
 ((let ((source (vector 1 2 3)))
    (array-map (lambda (x) (vector-set! source 2 0) x) (array-map twice source)))
  #(2 4 6))
 ((call/cc (lambda (return)
             (array-map (lambda (x) (return 'second))
                        (array-map (lambda (x) (if (= x 3) (return 'first) x)) small))))
  first)
 ((array-fold + 0 (array-map (lambda (x) (array-fold + x (array-map twice small))) small)) 54))

;; The first pass fails, so the endless loop in the second is never reached.
(expect
 ((events (array-map (lambda (x) (let spin () (if (< x 9.0) (spin) x)))
                     (array-map (lambda (x) (if (= x 3.0) (error "early" x) x)) reals)))
  ((3.0))))

;;; On several threads

(define (orbit start)
  (do ((step 0 (+ step 1))
       (x (sin start) (- 1.0 (* 1.9 x x))))
      ((= step 100) x)))

(define (one-by-one procedure array type)
  (let ((result (make-array (array-dimension array 0) type)))
    (do ((i 0 (+ i 1))) ((= i (array-dimension array 0)) result)
      (aset! result i (procedure (aref array i))))))

(define many (counting 20001 'double-float))

(expect
 ((equal? (array-map orbit many) (one-by-one orbit many 'double-float)) #t)
 ((equal? (array-map (lambda (bit x) (if (< (orbit x) 0.0) 1 bit)) (make-array 20001 'bit) many)
          (one-by-one (lambda (x) (if (< (orbit x) 0.0) 1 0)) many 'bit))
  #t)
 ((events (array-map (lambda (x) (if (> x 15000.0) (error "beyond" x) (orbit x))) many))
  ((15001.0))))

(report)
