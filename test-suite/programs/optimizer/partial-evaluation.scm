;; Interpreters over constant programs leave only those programs' own steps.
;; stdin: 3 4 "abbbc" "abd"
;; stdout: 3 and "4" make 7, or 111 in binary~
;; stdout: (3 + 4)
;; stdout: (25 16 -1)
;; stdout: 12
;; stdout: (#t #f)
;; stdout: 21
;; stdout: 3628800
;;
;; mir: report has display
;; mir: report lacks string-ref
;; mir: report lacks template
;; mir: report lacks make pair
;; mir: announce lacks string-ref
;; mir: announce lacks make pair
;; mir: hypotenuse-squared lacks evaluate
;; mir: hypotenuse-squared lacks make pair
;; mir: square-larger lacks evaluate
;; mir: square-larger lacks make pair
;; mir: difference lacks run-stack
;; mir: difference lacks make pair
;; mir: multiply lacks string-ref
;; mir: multiply lacks run-tape
;; mir: matches-abc? lacks match-here
;; mir: matches-abc? lacks "ab*c"
;; mir: sum-to lacks run-registers
;; mir: sum-to lacks vector-ref
;; mir: ten-factorial has 3628800
(import (scheme base) (scheme cxr) (scheme read) (scheme write) (srfi 48) (vivace declare))

(declaim (notinline report announce hypotenuse-squared square-larger difference multiply
                    matches-abc? sum-to ten-factorial))

;;; The library's interpreter, and one like it

(define (report a b)
  (format #t "~a and ~s make ~d, or ~b in binary~~~%" a (number->string b) (+ a b) (+ a b)))

(define (say text . arguments)
  (let loop ((i 0) (arguments arguments))
    (when (< i (string-length text))
      (case (string-ref text i)
        ((#\_) (display (car arguments)) (loop (+ i 1) (cdr arguments)))
        (else (write-char (string-ref text i)) (loop (+ i 1) arguments))))))

(define (announce a b)
  (say "(_ + " a)
  (say "_)\n" b))

;;; Trees

(define (evaluate form environment)
  (cond ((number? form) form)
        ((symbol? form) (cdr (assq form environment)))
        (else
         (case (car form)
           ((+) (+ (evaluate (cadr form) environment) (evaluate (caddr form) environment)))
           ((*) (* (evaluate (cadr form) environment) (evaluate (caddr form) environment)))
           ((<) (< (evaluate (cadr form) environment) (evaluate (caddr form) environment)))
           ((if) (if (evaluate (cadr form) environment)
                     (evaluate (caddr form) environment)
                     (evaluate (cadddr form) environment)))
           ((let) (evaluate (cadddr form)
                            (cons (cons (cadr form) (evaluate (caddr form) environment))
                                  environment)))
           (else (error "unknown form" form))))))

(define (hypotenuse-squared x y)
  (evaluate '(+ (* x x) (* y y)) (list (cons 'x x) (cons 'y y))))

(define (square-larger x y)
  (evaluate '(let z (if (< x y) y x) (* z z)) `((x . ,x) (y . ,y))))

;;; A stack

(define (run-stack code stack)
  (cond ((null? code) (car stack))
        ((number? (car code)) (run-stack (cdr code) (cons (car code) stack)))
        ((eq? (car code) 'swap) (run-stack (cdr code) `(,(cadr stack) ,(car stack) ,@(cddr stack))))
        ((eq? (car code) '-) (run-stack (cdr code) (cons (- (cadr stack) (car stack)) (cddr stack))))
        (else (error "unknown word" (car code)))))

(define (difference x y)
  (run-stack '(swap - 0 -) (list x y)))

;;; Programs with loops

(define (skip-loop code at step)
  (let loop ((at at) (depth 0))
    (let ((depth (case (string-ref code at) ((#\[) (+ depth 1)) ((#\]) (- depth 1)) (else depth))))
      (if (= depth 0) at (loop (+ at step) depth)))))

(define (run-tape code tape)
  (let loop ((at 0) (head 0))
    (if (= at (string-length code))
        (vector-ref tape head)
        (case (string-ref code at)
          ((#\>) (loop (+ at 1) (+ head 1)))
          ((#\<) (loop (+ at 1) (- head 1)))
          ((#\+) (vector-set! tape head (+ (vector-ref tape head) 1)) (loop (+ at 1) head))
          ((#\-) (vector-set! tape head (- (vector-ref tape head) 1)) (loop (+ at 1) head))
          ((#\[) (if (= (vector-ref tape head) 0)
                     (loop (+ (skip-loop code at 1) 1) head)
                     (loop (+ at 1) head)))
          (else (loop (skip-loop code at -1) head))))))

(define (multiply x y)
  (run-tape "[>[->+>+<<]>>[-<<+>>]<<<-]>>" (vector x y 0 0)))

(define (match-here pattern i text j)
  (cond ((= i (string-length pattern)) (= j (string-length text)))
        ((and (< (+ i 1) (string-length pattern)) (char=? (string-ref pattern (+ i 1)) #\*))
         (or (match-here pattern (+ i 2) text j)
             (and (< j (string-length text))
                  (char=? (string-ref pattern i) (string-ref text j))
                  (match-here pattern i text (+ j 1)))))
        (else (and (< j (string-length text))
                   (char=? (string-ref pattern i) (string-ref text j))
                   (match-here pattern (+ i 1) text (+ j 1))))))

(define (matches-abc? text)
  (match-here "ab*c" 0 text 0))

(define summation '#((jump-if-zero 4) (add) (decrement) (jump 0) (halt)))

(define (run-registers code at count total)
  (let ((instruction (vector-ref code at)))
    (case (car instruction)
      ((jump) (run-registers code (cadr instruction) count total))
      ((jump-if-zero) (if (= count 0)
                          (run-registers code (cadr instruction) count total)
                          (run-registers code (+ at 1) count total)))
      ((add) (run-registers code (+ at 1) count (+ total count)))
      ((decrement) (run-registers code (+ at 1) (- count 1) total))
      (else total))))

(define (sum-to n)
  (run-registers summation 0 n 0))

;;; No data at all

(define (factorial n)
  (if (= n 0) 1 (* n (factorial (- n 1)))))

(define (ten-factorial) (factorial 10))

(let* ((x (read)) (y (read)) (good (read)) (bad (read)))
  (report x y)
  (announce x y)
  (for-each (lambda (result) (write result) (newline))
            (list (list (hypotenuse-squared x y) (square-larger x y) (difference x y))
                  (multiply x y)
                  (list (matches-abc? good) (matches-abc? bad))
                  (sum-to (+ x x))
                  (ten-factorial))))
