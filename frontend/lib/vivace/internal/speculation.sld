;; The loops of fused chains. They compute each element speculatively: between `%speculating?` and
;; `%commit`, whatever could be observed makes the test fail instead, and the loop gives up.
(define-library (vivace internal speculation)
  (import (vivace internal syntax))
  (export fill-speculatively fold-speculatively)
  (begin
    ;; Evaluates `store` for each index, in any order, and says whether it got through them all.
    ;; Every thread that takes part calls `map-kernel`, and claims chunks until none is left.
    (define-syntax fill-speculatively
      (syntax-rules ()
        ((_ chain count element (index value) store)
         (let* ((size count) (chunk (%c-call "vv_work_begin" (int) int size)))
           (define (map-kernel)
             (%never-inline)
             (%shared-work)
             (let claim ()
               (let* ((start (%c-call "vv_work_claim" () int))
                      (end (if (%fx< chunk (%fx- size start)) (%fx+ start chunk) size)))
                 (when (%fx< start end)
                   (let loop ((index start))
                     (cond ((%fx<= end index) (claim))
                           ((%speculating? chain)
                            (let ((value (element index)))
                              (%commit)
                              store
                              (loop (%fx+ index 1))))
                           (else (%cold) (%c-call "vv_work_abandon" () void))))))))
           (map-kernel)
           (%c-call "vv_work_is_complete" () bool)))))

    (define-syntax fold-speculatively
      (syntax-rules ()
        ((_ chain count element procedure initial otherwise)
         (let ((size count))
           (let loop ((index 0) (state initial))
             (cond ((%fx<= size index) state)
                   ((%speculating? chain)
                    (let ((next (procedure state (element index))))
                      (%commit)
                      (loop (%fx+ index 1) next)))
                   (else (%cold) otherwise)))))))))
