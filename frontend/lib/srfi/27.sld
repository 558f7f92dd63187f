;; SRFI 27: sources of random numbers. The generator, in random.c, is not fit for cryptography.
;; Every source starts in the same state, so a program repeats itself unless it randomizes one.
(define-library (srfi 27)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal bytevectors)
          (vivace internal equivalence)
          (vivace internal numbers))
  (export random-integer random-real default-random-source
          make-random-source random-source? random-source-state-ref random-source-state-set!
          random-source-randomize! random-source-pseudo-randomize!
          random-source-make-integers random-source-make-reals)
  (begin
    (define-record-type random-source
      (wrap-state state)
      random-source?
      (state source-state))

    (define state-size 32)

    (define (state-of who source)
      (check-argument who random-source? "a random source" source)
      (source-state source))

    (define (seed! state i j)
      (%c-call "vv_random_seed" (bytes object object) void state i j))

    (define (make-random-source)
      (let ((state (%make-bytevector state-size)))
        (seed! state 0 0)
        (wrap-state state)))

    (define default-random-source (make-random-source))

    ;;; The state

    (define (random-source-state-ref source)
      (bytevector-copy (state-of 'random-source-state-ref source)))

    ;; The generator would never leave a state of all zeros.
    (define (valid-state? state)
      (and (bytevector? state)
           (%fx= (bytevector-length state) state-size)
           (not (equal? state (make-bytevector state-size 0)))))

    (define (random-source-state-set! source state)
      (check-argument 'random-source-state-set! valid-state? "the state of a random source" state)
      (bytevector-copy! (state-of 'random-source-state-set! source) 0 state))

    (define (random-source-randomize! source)
      (let ((state (state-of 'random-source-randomize! source)))
        (unless (%c-call "vv_random_randomize" (bytes) bool state)
          (raise-error 'random-source-randomize! "the system gave no random bytes"))))

    (define (natural? n)
      (and (exact-integer? n) (not (negative? n))))

    (define (random-source-pseudo-randomize! source i j)
      (define who 'random-source-pseudo-randomize!)
      (check-argument who natural? "an exact integer that is not negative" i)
      (check-argument who natural? "an exact integer that is not negative" j)
      (seed! (state-of who source) i j))

    ;;; Integers

    (define-inline (integer-below state limit)
      (cond ((and (%fixnum? limit) (%fx< 0 limit))
             (%c-call "vv_random_fixnum" (bytes int) int state limit))
            ((and (%bignum? limit) (positive? limit))
             (%c-call "vv_random_bignum" (object bytes object) integer
                      (%make-bignum (%bignum-length limit)) state limit))
            (else (wrong-argument 'random-integer "a positive exact integer" limit))))

    (define-inline (random-integer limit)
      (integer-below (source-state default-random-source) limit))

    (define (random-source-make-integers source)
      (let ((state (state-of 'random-source-make-integers source)))
        (lambda (limit) (integer-below state limit))))

    ;;; Reals

    ;; The distance between the flonums that vv_random_real gives.
    (define flonum-unit 1.1102230246251565e-16)

    (define (next-flonum state)
      (%c-call "vv_random_real" (bytes) double state))

    (define (random-real)
      (next-flonum (source-state default-random-source)))

    (define (unit? x)
      (and (real? x) (< 0 x 1)))

    ;; The results have the exactness of the unit.
    (define random-source-make-reals
      (case-lambda
        ((source)
         (let ((state (state-of 'random-source-make-reals source)))
           (lambda () (next-flonum state))))
        ((source unit)
         (check-argument 'random-source-make-reals unit? "a real number between 0 and 1" unit)
         (let ((state (state-of 'random-source-make-reals source)))
           (cond ((exact? unit) (lambda () (next-fraction state unit)))
                 ((<= flonum-unit unit) (lambda () (next-flonum state)))
                 (else (lambda () (next-fine-flonum state (exact unit)))))))))

    (define (next-fraction state unit)
      (let ((steps (ceiling (/ unit))))
        (/ (+ (integer-below state (- steps 1)) 1) steps)))

    ;; Flonums are too sparse near 1 for a fine unit, so a fraction there may round up to it.
    (define (next-fine-flonum state unit)
      (let ((x (inexact (next-fraction state unit))))
        (if (< 0.0 x 1.0) x (next-fine-flonum state unit))))))
