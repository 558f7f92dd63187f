;; The data that are read and written.

(define vocabulary (vector-map string->symbol (random-words latin 500)))
(define (random-symbol) (vector-ref vocabulary (random-below 500)))

(define integers (random-tree size (lambda () (- (random-below 100000) 1000))))
(define floats (random-tree (part 10) (lambda () (+ 1.0 (random-float)))))
(define symbols (random-tree size random-symbol))
(define strings (random-tree size (lambda () (random-text latin (random-below 30)))))
(define escaped-strings (random-tree (part 4) (lambda () (random-text "abcdefgh \"\\\n" 20))))
(define wide-strings (random-tree size (lambda () (random-word mixed-scripts))))
(define records
  (list-of (part 10)
           (lambda (i)
             (let* ((name (random-symbol)) (initial (string-ref latin (random-below 26))))
               `(,name (id . ,i) #(,initial #t #f #\space) () ,(/ i 7))))))
