;; Callbacks, with collections, errors and continuations inside them.
;; flags: -I ../../support types.c
;; stdout: all as expected
(import (scheme base) (vivace foreign) (expect))

;;; Types

(define-syntax through
  (syntax-rules ()
    ((_ type name x)
     (let* ((seen #f)
            (back ((foreign-procedure ((function (type) type) int64_t) double name)
                   (lambda (argument) (set! seen argument) argument)
                   x)))
       (values seen back)))))

(define weigh-through
  (foreign-procedure
   ((function (int8_t double uint16_t float int64_t int float uint8_t int64_t short int8_t float
                      unsigned int)
              double))
   double "weigh_through"))

(expect ((through int8_t "through_s8" #x12ff) -1 -1.0)
        ((through uint8_t "through_u8" -1) 255 255.0)
        ((through short "through_s16" #x18000) -32768 -32768.0)
        ((through int "through_s32" #x1ffffffff) -1 -1.0)
        ((through unsigned "through_u32" -1) 4294967295 4294967295.0)
        ((through int64_t "through_s64" #x-8000000000000000) #x-8000000000000000 -9223372036854775808.0)
        ((through bool "through_bool" 2) #t 1.0)
        ((through float "through_float" 3) 3.0 3.0)
        ((through long-double "through_long_double" -3) -3.0 -3.0)
        ((let ((seen #f))
           (weigh-through (lambda arguments (set! seen arguments) 0))
           seen)
         (-1 2.5 60000 0.25 -5000000000 -6 0.5 200 7 -300 -9 1.5 4000000000 -2)))

;;; Buffers stay in place while a callback collects

(define count-into (foreign-procedure (void* int (function (int) void)) void "count_into"))

;; Enough to fill the nursery.
(define litter #f)
(define (make-litter!)
  (do ((i 0 (+ i 1))) ((= i 3000))
    (set! litter (make-bytevector 900 7))))

;; Each level has a young buffer, which C and the callback both change.
(define (nest depth)
  (let ((buffer (make-bytevector 2 depth)) (inner '()))
    (count-into buffer 2
                (lambda (i)
                  (make-litter!)
                  (bytevector-u8-set! buffer i (* 2 (bytevector-u8-ref buffer i)))
                  (when (and (= i 0) (> depth 0))
                    (set! inner (nest (- depth 1))))))
    (cons buffer inner)))

(define (survivor-as-buffer)
  (let ((buffer (make-bytevector 3 1)))
    (make-litter!)
    (count-into buffer 3 (lambda (i) (make-litter!)))
    (make-litter!)
    (make-litter!)
    buffer))

;; The list can live in the caller's frame, while what it holds moves.
(define (held-across n)
  (let ((held (map (lambda (i) (make-string i #\a)) (list n 2))))
    (count-into (make-bytevector 2 0) 2 (lambda (i) (make-litter!)))
    (string-append (car held) "-" (cadr held))))

(expect ((held-across 1) "a-aa")
        ((nest 3) (#u8(108 108) #u8(106 106) #u8(104 104) #u8(102 102)))
        ((survivor-as-buffer) #u8(102 102 102)))

;;; Control

(define (each count step) (count-into (make-bytevector count 0) count step))

(define trail '())
(define (note! x) (set! trail (cons x trail)))
(define (trail-of thunk) (set! trail '()) (thunk) (reverse trail))

(define (escapes)
  (note! (call/cc
          (lambda (leave)
            (each 3 (lambda (i)
                      (dynamic-wind (lambda () (note! 'in))
                                    (lambda () (each 2 (lambda (j) (when (= i 1) (leave 'left)))))
                                    (lambda () (note! 'out))))))))
  (each 1 note!))

(define (escapes-one-level)
  (each 2 (lambda (i) (note! (call/cc (lambda (k) (each 2 (lambda (j) (k (list i j))))))))))

(define (catches-inside)
  (each 2 (lambda (i) (note! (guard (e (#t (list e i))) (raise 'caught))))))

(define (passes-an-inner-guard)
  (note! (guard (e ((symbol? e) e))
           (each 2 (lambda (i) (guard (e ((string? e) #f)) (raise 'far)))))))

(define (continues)
  (with-exception-handler
   (lambda (e) (* e 10))
   (lambda () (guard (e ((string? e) #f)) (each 2 (lambda (i) (note! (raise-continuable i))))))))

(define (reenters-inside)
  (each 2 (lambda (i)
            (let ((again #f) (n 0))
              (call/cc (lambda (k) (set! again k)))
              (set! n (+ n 1))
              (if (< n 3) (again #f) (note! (list i n)))))))

(define (reenters-too-late)
  (let ((saved #f))
    (each 1 (lambda (i) (call/cc (lambda (k) (set! saved k)))))
    (saved #f)))

(define (calls-from-a-handler)
  (note! (call/cc
          (lambda (k)
            (with-exception-handler (lambda (e) (catches-inside) (k 'handled))
                                    (lambda () (error "first")))))))

;; Far more often than there are callbacks, or than the stack could hold abandoned frames.
(define (escapes-often)
  (do ((n 0 (+ n 1)) (sum 0 (+ sum (guard (e (#t e)) (each 1 (lambda (i) (raise n)))))))
      ((= n 2000) sum)))

(expect ((trail-of escapes) (in out in out left 0))
        ((trail-of escapes-one-level) ((0 0) (1 0)))
        ((trail-of catches-inside) ((caught 0) (caught 1)))
        ((trail-of passes-an-inner-guard) (far))
        ((trail-of continues) (0 10))
        ((trail-of reenters-inside) ((0 3) (1 3)))
        ((trail-of calls-from-a-handler) ((caught 0) (caught 1) handled))
        ((reenters-too-late) "a continuation cannot return into a callback from C that has ended")
        ((escapes-often) 1999000))

;;; Callbacks that C keeps

(define keep (foreign-procedure ((function (int) int)) void "keep"))
(define call-kept (foreign-procedure (int) int "call_kept"))

(define (adder n) (foreign-callback (int) int (lambda (x) (+ x n))))

(define total 0)
(define history '())

;; The call takes no callback, yet it changes variables and stores what it allocates.
(define (accumulate)
  (keep (foreign-callback (int) int
                          (lambda (x)
                            (set! total (+ total x))
                            (set! history (cons (list x) history))
                            x)))
  (do ((i 0 (+ i 1))
       (sum 0 (let* ((before total) (scratch (make-vector (+ i 1) i)))
                (call-kept (vector-ref scratch i))
                (+ sum (- total before)))))
      ((= i 4) (values sum history))))

(expect ((let ((a (adder 10)) (b (adder 20)))
           (map (lambda (callback) (keep callback) (call-kept 1)) (list a b a)))
         (12 22 12))
        ((accumulate) 6 ((3) (2) (1) (0)))
        ((let ((a (adder 1))) (keep a) (free-callback a) (call-kept 1))
         "foreign-callback: C called a callback that has been freed")
        ((let ((a (adder 1))) (free-callback a) (free-callback a))
         "free-callback: expected a callback that has not been freed, got")
        ((begin (keep (adder 0.5)) (call-kept 1))
         "the result of a callback: expected a C int (an exact integer from -2147483648 to 2147483647), got")
        ((do () (#f) (adder 1))
         "foreign-callback: too many callbacks have not been freed; the limit is"))

(report)
