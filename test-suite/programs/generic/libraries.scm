;; A library's generic procedure has the methods of every other library and of the program.
;; stdout: ((tile 9) (big (door 8)) 17)
(import (scheme base) (scheme write) (vivace generic) (shapes base) (shapes square))

(define-record-type (oblong shape) (make-oblong name width height) #f
  (width oblong-width)
  (height oblong-height))

(define shapes (list (make-square 'tile 3) (make-oblong 'door 2 4)))

(write (append (map describe shapes) (list (total-area shapes))))
(newline)

(define-method (area (s oblong)) (* (oblong-width s) (oblong-height s)))
(define-method (describe (s oblong)) (list 'big (next-method)))
