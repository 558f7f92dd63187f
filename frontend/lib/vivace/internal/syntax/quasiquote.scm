;; Quasiquotation (R7RS 4.2.8). A part with nothing to evaluate stays a literal.

(define-syntax quasiquote
  (syntax-rules ()
    ((_ template) (build template ()))))

;; `outer` has one element for each enclosing quasiquotation but the outermost.
(define-syntax build
  (syntax-rules (quasiquote unquote unquote-splicing)
    ((_ (unquote expression) ()) expression)
    ((_ ((unquote-splicing expression)) ()) expression)
    ((_ ((unquote-splicing expression) . rest) ()) (splice expression (build rest ())))
    ((_ (unquote-splicing expression) ())
     (syntax-error "`,@` must be an element of a list or vector:" expression))
    ((_ (unquote . operands) (level . outer))
     (%literal-cons 'unquote (build operands outer)))
    ((_ (unquote-splicing . operands) (level . outer))
     (%literal-cons 'unquote-splicing (build operands outer)))
    ((_ (quasiquote template) outer)
     (%literal-cons 'quasiquote (build (template) (level . outer))))
    ((_ (first . rest) outer) (%literal-cons (build first outer) (build rest outer)))
    ((_ #(element ...) outer) (%literal-vector elements->vector (build (element ...) outer)))
    ((_ atom outer) 'atom)))

(define (splice elements tail)
  (let copy ((rest elements))
    (if (null? rest)
        tail
        (cons (car rest) (copy (cdr rest))))))

(define (elements->vector elements)
  (let count ((rest elements) (length 0))
    (if (null? rest)
        (let ((vector (%make-blank-vector length)))
          (let fill ((rest elements) (index 0))
            (when (pair? rest)
              (vector-set! vector index (car rest))
              (fill (cdr rest) (%fx+ index 1))))
          vector)
        (count (cdr rest) (%fx+ length 1)))))
