;; Calls of the commonest procedures, whose nodes do the work themselves.
;;
;; Such a node is chosen by the value that the operator has when the call is compiled. It checks
;; each time that this is still so, and otherwise runs the `general` node.

(define (value-call-node operator operands)
  (let ((general (call-node operator operands)))
    (or (and (global? operator)
             (or (open-operation operator operands general)
                 (open-test operator operands (constant-node #t) (constant-node #f) general)))
        general)))

;; A call as the test of an `if`.
(define (test-call-node operator operands consequent alternative)
  (let ((general (if-node (value-call-node operator operands) consequent alternative)))
    (or (and (global? operator) (open-test operator operands consequent alternative general))
        general)))

;; The node for the row that the call matches, or #f. It gives `result`, which sees the `value`.
(define-syntax select-open-node
  (syntax-rules ()
    ((_ (operator operands general) (frame value result) (procedure operand ...) ...)
     (let ((known (global-value operator)) (count (length operands)))
       (cond ((and (eq? known procedure) (= count (length '(operand ...))))
              (let-nodes (operand ...) operands
                (lambda (frame)
                  (declare (optimize (space 3)))
                  (if (eq? (global-value operator) procedure)
                      (let ((value (procedure (run operand frame) ...))) result)
                      (general frame)))))
             ...
             (else #f))))))

(define (open-operation operator operands general)
  (select-open-node (operator operands general) (frame value value)
    (+ a b) (- a b) (* a b) (/ a b) (quotient a b) (remainder a b)
    (cons a b) (car a) (cdr a) (cadr a)
    (vector-ref a b) (vector-set! a b c) (vector-length a) (string-ref a b)))

(define (open-test operator operands consequent alternative general)
  (select-open-node (operator operands general)
                    (frame holds? (if holds? (run consequent frame) (run alternative frame)))
    (= a b) (< a b) (> a b) (<= a b) (>= a b) (zero? a)
    (eq? a b) (eqv? a b) (not a) (null? a) (pair? a)))
