(define-library (greeting)
  (import (scheme base) (scheme write) (state))
  (export greet (rename greet hello) bump!)
  (begin
    (display "greeting\n")
    (define (length x) 'shadowed)
    (define (greet) (bump!) (length '()))))

(define-library (state)
  (import (scheme base) (scheme write))
  (export total bump!)
  (cond-expand (no-such-feature (import (no such library)))
               ((and r7rs (not (library (no such library)))) (begin (define total 0))))
  (begin
    (display "state\n")
    (define step 10)
    (define-syntax bump! (syntax-rules () ((_) (set! total (+ total step)))))))

(cond-expand (vivace (import (scheme base))))
(import (scheme write) (greeting) (state))

(define (show . values)
  (write values)
  (newline))

(define step 'mine)
(bump!)
(show (greet) total step (eq? greet hello))
(show (cond-expand ((library (state)) 'found) (else 'missing))
      (cond-expand ((or) 'never) ((and) 'always))
      (and (memq 'full-unicode (features)) #t))
