;; Calls `thunk` beneath `depth` waiting frames.
(define (beneath depth thunk)
  (if (= depth 0)
      (thunk)
      (+ 1 (beneath (- depth 1) thunk))))
