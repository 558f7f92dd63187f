(define-generic (area shape))
(define-method (area (c circle)) (circle-area c))
(define-method (area (b box)) (box-area b))
(define-method (area (w wedge)) (wedge-area w))
