;; The syntax of Stalin's option -q.
;;
;; Most of it calls procedures of QobiScheme, which is part of the program. `(%name "fail")` means
;; whatever the program means by `fail`.
(define-library (vivace internal stalin qobischeme)
  (import (scheme base)
          (only (vivace primitives) %name)
          (only (vivace internal stalin) argv panic))
  (export define-structure while lazy
          either for-effects one-value local-one-value all-values possibly? necessarily?
          upon-failure local-set!
          define-toggle-button define-radio-buttons define-cycle-button
          define-integer-range-buttons define-application define-display-pane-application
          parallel-begin parallel-call (rename do parallel-do) (rename begin mutex-begin)
          define-command)
  (include "application.scm" "backtracking.scm" "buttons.scm" "command.scm")
  (begin
    (define-syntax define-structure
      (syntax-rules ()
        ((_ type field ...)
         (begin
           (define-record-type (%name "<" type ">")
             ((%name "make-" type) field ...)
             (%name type "?")
             (field (%name type "-" field) (%name "set-" type "-" field "!")) ...)
           (define ((%name "local-set-" type "-" field "!") structure value)
             (let ((previous ((%name type "-" field) structure)))
               (upon-failure ((%name "set-" type "-" field "!") structure previous))
               ((%name "set-" type "-" field "!") structure value)))
           ...))))

    (define-syntax while
      (syntax-rules ()
        ((_ test command ...) (do () ((not test)) command ...))))

    ;; Stands for a procedure that may not be defined yet.
    (define-syntax lazy
      (syntax-rules ()
        ((_ procedure) (lambda arguments (apply procedure arguments)))))

    ;; The parallel forms run their parts in order, which is one of the schedules that they allow.
    (define-syntax parallel-begin
      (syntax-rules ()
        ((_ expression ...) (let () (begin expression) ... (begin)))))

    (define-syntax parallel-call
      (syntax-rules ()
        ((_ procedure operand ...) (procedure operand ...))))))
