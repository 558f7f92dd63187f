;; Transfers between accounts, many of which fail: guard, raise, error and dynamic-wind.
;; Input: a repeat count, then TRANSFERS.

(import (scheme base) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define-record-type account
  (make-account balance locked?)
  account?
  (balance balance set-balance!)
  (locked? locked? set-locked!))

(define-record-type overdraft
  (make-overdraft shortfall)
  overdraft?
  (shortfall shortfall))

(define (find-account bank number)
  (if (< number (vector-length bank))
      (vector-ref bank number)
      (error "no such account" number)))

(define (with-lock account thunk)
  (when (locked? account)
    (raise 'busy))
  (dynamic-wind (lambda () (set-locked! account #t))
                thunk
                (lambda () (set-locked! account #f))))

(define (adjust! account amount)
  (let ((new-balance (+ (balance account) amount)))
    (when (negative? new-balance)
      (raise (make-overdraft (- new-balance))))
    (set-balance! account new-balance)))

(define (transfer! from to amount)
  (with-lock from
             (lambda ()
               (with-lock to
                          (lambda ()
                            (adjust! from (- amount))
                            (adjust! to amount))))))

(define (run transfers)
  (let ((bank (vector-map (lambda (deposit) (make-account deposit #f)) (make-vector 50 1000)))
        (random (make-random 11))
        (done 0) (missing 0) (busy 0) (unknown 0))
    (do ((i 0 (+ i 1)))
        ((= i transfers) (list done missing busy unknown))
      (guard (problem ((overdraft? problem) (set! missing (+ missing (shortfall problem))))
                      ((eq? problem 'busy) (set! busy (+ busy 1)))
                      ((error-object? problem) (set! unknown (+ unknown 1))))
        (let* ((from (find-account bank (random 52)))
               (to (find-account bank (random 52))))
          (transfer! from to (random 600))
          (set! done (+ done 1)))))))

(let* ((count (read))
       (transfers (read)))
  (do ((i 0 (+ i 1))
       (result #f (run transfers)))
      ((= i count) (write result) (newline))))
