;; Compositions of three and four `car`s and `cdr`s.
(define-library (scheme cxr)
  (import (vivace internal lists))
  (export caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar
          cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr))
