;; Buttons of QobiScheme's window toolkit that show a variable and change it.

(define-syntax button
  (syntax-rules ()
    ((_ column row label bold? (variable new-value) on-change)
     ((%name "define-button") column row label bold?
      (lambda ()
        (set! variable new-value)
        ((%name "redraw-buttons"))
        (on-change))))))

(define-syntax define-toggle-button
  (syntax-rules ()
    ((_ column row label variable on-change)
     (button column row label (lambda () variable) (variable (not variable)) on-change))))

(define-syntax define-radio-buttons
  (syntax-rules ()
    ((_ variable on-change (column row symbol label) ...)
     (begin
       (button column row label (lambda () (eq? variable 'symbol)) (variable 'symbol) on-change)
       ...))))

(define-syntax define-cycle-button
  (syntax-rules ()
    ((_ column row variable on-change (symbol label) ...)
     (button column row (lambda () (case variable ((symbol) label) ...)) #f
             (variable (cadr (memq variable '(symbol ... symbol ...))))
             on-change))))

(define-syntax define-integer-range-buttons
  (syntax-rules ()
    ((_ down-column down-row up-column up-row variable least greatest down-label up-label on-change)
     (let ((step (lambda (limit change)
                   (if (= variable limit) ((%name "abort")) (+ variable change)))))
       (button down-column down-row down-label #f (variable (step least -1)) on-change)
       (button up-column up-row up-label #f (variable (step greatest 1)) on-change)))))
