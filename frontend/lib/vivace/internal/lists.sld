;; The procedures of R7RS on pairs and lists.
(define-library (vivace internal lists)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal list-walk)
          (vivace internal equivalence))
  (export list make-list list? length append reverse list-tail list-ref list-set! list-copy
          memq memv member assq assv assoc map for-each
          caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar
          caaddr cadaar cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar
          cddddr
          append-reverse drop-pairs find-pair find-entry)
  (include "lists/compositions.scm" "lists/structure.scm" "lists/search.scm" "lists/mapping.scm"))
