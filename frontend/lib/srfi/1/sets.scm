;; Lists as sets. The equivalence is always given an element of an earlier list first.

(define (flip same?) (lambda (a b) (same? b a)))

(define (subset? same? as bs)
  (and (every (lambda (a) (member a bs same?)) as) #t))

(define (lset<= same? . sets)
  (each-adjacent? (lambda (as bs) (subset? same? as bs)) sets))

(define (lset= same? . sets)
  (each-adjacent? (lambda (as bs) (and (subset? same? as bs) (subset? (flip same?) bs as))) sets))

(define (adjoin-all same? set items)
  (fold (lambda (item set) (if (member item set (flip same?)) set (cons item set))) set items))

(define (lset-adjoin same? set . items) (adjoin-all same? set items))

(define (lset-union same? . sets)
  (reduce (lambda (set union)
            (if (or (null? union) (eq? set union)) set (adjoin-all same? union set)))
          '()
          sets))

(define (lset-intersection same? set . others)
  (filter (lambda (item) (every (lambda (other) (member item other same?)) others)) set))

(define (in-none? same? sets)
  (lambda (item) (not (any (lambda (set) (member item set same?)) sets))))

(define (lset-difference same? set . others) (filter (in-none? same? others) set))

(define (lset-diff+intersection same? set . others) (partition (in-none? same? others) set))

(define (lset-xor same? . sets)
  (reduce (lambda (bs as)
            (append-reverse (lset-difference same? as bs) (lset-difference (flip same?) bs as)))
          '()
          sets))
