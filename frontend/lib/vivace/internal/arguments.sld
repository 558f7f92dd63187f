;; Checks and argument patterns that the procedures on data share.
;;
;; The checks are macros, so that the flow analysis sees each test in the procedure that needs it.
(define-library (vivace internal arguments)
  (import (vivace internal syntax)
          (vivace internal control))
  (export check-argument check-procedure check-char check-string check-count check-index
          check-range check-room byte? check-byte
          vector-size string-size bytevector-size add-sizes
          define-ranged define-comparison let-calls)
  (begin
    (define-syntax check-argument
      (syntax-rules ()
        ((_ who valid? expected value)
         (unless (valid? value) (wrong-argument who expected value)))))

    (define-syntax check-procedure
      (syntax-rules ()
        ((_ who value) (check-argument who procedure? "a procedure" value))))

    (define-syntax check-char
      (syntax-rules ()
        ((_ who value) (check-argument who char? "a character" value))))

    (define-syntax check-string
      (syntax-rules ()
        ((_ who value) (check-argument who string? "a string" value))))

    (define-inline (byte? value)
      (and (%fixnum? value) (%fx-index? value 256)))

    (define-syntax check-byte
      (syntax-rules ()
        ((_ who value) (check-argument who byte? "a byte" value))))

    (define-syntax check-count
      (syntax-rules ()
        ((_ who count)
         (unless (and (%fixnum? count) (%fx<= 0 count)) (bad-index who count)))))

    (define-syntax check-index
      (syntax-rules ()
        ((_ who index limit)
         (unless (and (%fixnum? index) (%fx-index? index limit)) (bad-index who index)))))

    (define-syntax check-range
      (syntax-rules ()
        ((_ who start end size)
         (begin (check-index who end (%fx+ size 1))
                (check-index who start (%fx+ end 1))))))

    ;; Checks that `count` elements fit from `at` on, in a destination of `size`.
    (define-syntax check-room
      (syntax-rules ()
        ((_ who at count size)
         (let ((limit size))
           (check-index who at (%fx+ limit 1))
           (when (%fx< (%fx- limit at) count)
             (raise-error who "the destination has no room for this many elements:" count))))))

    (define (bad-index who value)
      (if (exact-integer? value)
          (out-of-range who value)
          (wrong-argument who "an exact integer" value)))

    ;; The length of an argument of `who`.
    (define-syntax vector-size
      (syntax-rules ()
        ((_ who value)
         (if (vector? value) (vector-length value) (wrong-argument who "a vector" value)))))

    (define-syntax string-size
      (syntax-rules ()
        ((_ who value)
         (if (string? value) (string-length value) (wrong-argument who "a string" value)))))

    (define-syntax bytevector-size
      (syntax-rules ()
        ((_ who value)
         (if (bytevector? value)
             (bytevector-length value)
             (wrong-argument who "a bytevector" value)))))

    (define (add-sizes who a b)
      (if (%fx+-overflows? a b)
          (raise-error who "the result would be too long")
          (%fx+ a b)))

    ;; Binds local macros of one rule each.
    (define-syntax let-calls
      (syntax-rules ()
        ((_ (((name . pattern) template) ...) body ...)
         (let-syntax ((name (syntax-rules () ((_ . pattern) template))) ...)
           body ...))))

    ;; Defines a procedure whose last arguments are an optional start and end within `sequence`.
    ;; The body sees a valid range. It is copied for each count of arguments, so keep it short.
    (define-syntax define-ranged
      (syntax-rules ()
        ((_ (name parameter ...) (start end (size-of sequence)) body ...)
         (define name
           (case-lambda
             ((parameter ...)
              (let ((start 0) (end (size-of 'name sequence)))
                body ...))
             ((parameter ... start)
              (let ((end (size-of 'name sequence)))
                (check-index 'name start (%fx+ end 1))
                body ...))
             ((parameter ... start end)
              (let ((size (size-of 'name sequence)))
                (check-range 'name start end size)
                body ...)))))))

    ;; Defines a predicate that is true when `test` holds of each argument and the next.
    ;; Every argument is checked, even after the answer is known.
    (define-syntax define-comparison
      (syntax-rules ()
        ((_ (name a b) check test)
         (begin
           (define name
             (case-lambda
               ((a b) (check 'name a) (check 'name b) test)
               ((first . others)
                (check 'name first)
                (let loop ((a first) (others others) (holds? #t))
                  (if (null? others)
                      holds?
                      (let ((b (car others)))
                        (check 'name b)
                        (loop b (cdr others) (and holds? test))))))))
           (define-open-coded name
             (syntax-rules ()
               ((_ left right)
                (let ((a left) (b right))
                  (check 'name a)
                  (check 'name b)
                  test))))))))))
