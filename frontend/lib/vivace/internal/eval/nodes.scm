;; Compiled code. A node gives a value, given the current frame. It is one of these:
;;
;;   a fixnum      the slot of a parameter in that frame
;;   a pair        a constant, in its car
;;   a global      a variable of the top level
;;   a place       any other variable
;;   a procedure   anything else, which takes the frame
;;
;; Only the last costs an indirect call. A node runs its last subnode in tail position, so there are
;; proper tail calls.

(define-syntax run
  (syntax-rules ()
    ((_ node-operand frame-operand)
     (let ((node node-operand) (frame frame-operand))
       (cond ((%fixnum? node) (frame-ref frame node))
             ((procedure? node) (node frame))
             ((pair? node) (car node))
             (else (read-variable node frame)))))))

;;; Frames

;; Compiling has found the slot, and knows the size of the frame.
(define-syntax frame-ref
  (syntax-rules ()
    ((_ frame-operand slot-operand)
     (let ((frame frame-operand) (slot slot-operand))
       (declare (optimize (safety 0)))
       (vector-ref frame slot)))))

(define (frame-parent frame) (frame-ref frame 0))

(define (enclosing-frame frame distance)
  (case distance
    ((0) frame)
    ((1) (frame-parent frame))
    (else (enclosing-frame (frame-parent (frame-parent frame)) (%fx- distance 2)))))

(define (new-frame parent size)
  (let ((frame (make-vector size undefined)))
    (vector-set! frame 0 parent)
    frame))

(define (frame-node size body)
  (lambda (frame) (run body (new-frame frame size))))

;;; Variables

(define (constant-node value)
  (list value))

(define-record-type place
  (make-place name distance slot)
  place?
  (name place-name)
  (distance place-distance)
  (slot place-slot))

(define (distance-to local scope)
  (- (scope-level scope) (local-level local)))

(define (local-node local name scope)
  (let ((distance (distance-to local scope)))
    (if (and (= distance 0) (local-parameter? local))
        (local-slot local)
        (make-place name distance (local-slot local)))))

(define (read-variable variable frame)
  (define (defined value name)
    (if (eq? value undefined) (raise-error 'eval "undefined variable:" name) value))
  (%never-inline)
  (if (place? variable)
      (defined (frame-ref (enclosing-frame frame (place-distance variable)) (place-slot variable))
               (place-name variable))
      (defined (global-value variable) (global-name variable))))

(define (imported-node imported)
  (let ((fetch (imported-fetch imported)))
    (if (imported-constant? imported)
        (make-global 'imported (fetch))
        (lambda (frame) (fetch)))))

(define (store-node variable value scope)
  (if (global? variable)
      (lambda (frame) (set-global-value! variable (run value frame)))
      (let ((distance (distance-to variable scope)) (slot (local-slot variable)))
        (lambda (frame) (vector-set! (enclosing-frame frame distance) slot (run value frame))))))

;;; Control

(define (if-node test consequent alternative)
  (lambda (frame) (if (run test frame) (run consequent frame) (run alternative frame))))

(define (sequence-node nodes)
  (cond ((null? nodes) (constant-node (if #f #f)))
        ((null? (cdr nodes)) (car nodes))
        (else (let ((first (car nodes)) (rest (sequence-node (cdr nodes))))
                (lambda (frame) (run first frame) (run rest frame))))))
