;; The syntax of Stalin's option -x, in which its bindings for Xlib and OpenGL are written.
(define-library (vivace internal stalin xlib)
  (import (vivace internal syntax)
          (only (vivace internal strings) string)
          (only (vivace internal stalin) foreign-procedure))
  (export foreign-function foreign-define in-package)
  (begin
    (define-syntax foreign-define
      (syntax-rules ()
        ((_ name value) (define name value))))

    (define-syntax in-package
      (syntax-rules ()
        ((_ name) (begin))))

    ;; There are thousands of these. As a procedure's body, each is expanded only if it is used.
    (define-syntax foreign-function
      (syntax-rules ()
        ((_ name types result c-name) (name-parameters types () name (result . types) c-name))))

    (define-syntax name-parameters
      (syntax-rules ()
        ((_ () (parameter ...) name types c-name)
         (define (name parameter ...) ((translate-types types () c-name) parameter ...)))
        ((_ (type . more) (parameter ...) . rest)
         (name-parameters more (parameter ... operand) . rest))))

    (define-syntax translate-types
      (syntax-rules (pointer string unsigned-int)
        ((_ () (result type ...) c-name) (foreign-procedure (type ...) result c-name))
        ((_ ((pointer . target) . more) (done ...) c-name)
         (translate-types more (done ... void*) c-name))
        ((_ (pointer . more) (done ...) c-name) (translate-types more (done ... void*) c-name))
        ((_ (string . more) (done ...) c-name) (translate-types more (done ... char*) c-name))
        ((_ (unsigned-int . more) (done ...) c-name)
         (translate-types more (done ... unsigned) c-name))
        ((_ (type . more) (done ...) c-name) (translate-types more (done ... type) c-name))))))
