;; The operations on every entry of a hash table.

(define (hash-table-size table) (table-count (entries-of 'hash-table-size table)))

(define (hash-table-empty? table) (%fx= (table-count (entries-of 'hash-table-empty? table)) 0))

;; There are no immutable hash tables.
(define (hash-table-mutable? table)
  (check-argument 'hash-table-mutable? hash-table? "a hash table" table)
  #t)

(define (hash-table-clear! table) (table-clear! (entries-of 'hash-table-clear! table)))

(define (hash-table-copy table . mutable?)
  (with-entries table (table-copy (entries-of 'hash-table-copy table))))

(define (hash-table-empty-copy table)
  (check-argument 'hash-table-empty-copy hash-table? "a hash table" table)
  (with-entries table (make-table)))

;; ---- Walking ----

;; Like `walk-list`, with `key` and `value` bound for each entry. The body may change or remove
;; entries. If it adds some, the walk still ends, but may skip others.
(define-syntax walk-entries
  (syntax-rules ()
    ((_ who next ((key value table) (variable initial) ...) result body ...)
     (let* ((entries (entries-of who table))
            (end (table-end entries)))
       (let loop ((position 0) (variable initial) ...)
         (cond ((%fx= position end) result)
               ((table-live? entries position)
                (let ((key (table-key entries position))
                      (value (table-value entries position)))
                  (let-calls (((next . values) (loop (%fx+ position 1) . values)))
                    body ...)))
               (else (loop (%fx+ position 1) variable ...))))))))

(define (fold-entries who procedure seed table)
  (walk-entries who next ((key value table) (state seed)) state
    (next (procedure key value state))))

(define (visit-entries who procedure table)
  (walk-entries who next ((key value table)) (if #f #f)
    (procedure key value)
    (next)))

(define (collect-entries who procedure table)
  (reverse (fold-entries who (lambda (key value items) (cons (procedure key value) items))
                         '() table)))

;; SRFI 69 puts the table first and SRFI 125 puts it last, so these three take either order.

(define (hash-table-fold a b c)
  (if (procedure? a)
      (fold-entries 'hash-table-fold a b c)
      (fold-entries 'hash-table-fold b c a)))

(define (hash-table-for-each a b)
  (if (procedure? a)
      (visit-entries 'hash-table-for-each a b)
      (visit-entries 'hash-table-for-each b a)))

(define (hash-table-walk a b)
  (if (procedure? a)
      (visit-entries 'hash-table-walk a b)
      (visit-entries 'hash-table-walk b a)))

(define (hash-table-map->list procedure table)
  (collect-entries 'hash-table-map->list procedure table))

(define (hash-table-keys table)
  (collect-entries 'hash-table-keys (lambda (key value) key) table))

(define (hash-table-values table)
  (collect-entries 'hash-table-values (lambda (key value) value) table))

(define (hash-table-entries table)
  (values (hash-table-keys table) (hash-table-values table)))

(define (hash-table->alist table)
  (collect-entries 'hash-table->alist (lambda (key value) (cons key value)) table))

(define (hash-table-find procedure table failure)
  (walk-entries 'hash-table-find next ((key value table)) (failure)
    (or (procedure key value) (next))))

(define (hash-table-count counts? table)
  (walk-entries 'hash-table-count next ((key value table) (count 0)) count
    (next (if (counts? key value) (%fx+ count 1) count))))

(define (hash-table-map! procedure table)
  (visit-entries 'hash-table-map!
                 (lambda (key value) (set-one! table key (procedure key value)))
                 table))

(define (hash-table-prune! unwanted? table)
  (visit-entries 'hash-table-prune!
                 (lambda (key value) (when (unwanted? key value) (delete-one! table key)))
                 table))

;; ---- Tables as sets. Each changes its first argument and returns it. ----

(define (hash-table-union! table other)
  (walk-entries 'hash-table-union! next ((key value other)) table
    (hash-table-intern! table key (lambda () value))
    (next)))

(define (hash-table-intersection! table other)
  (hash-table-prune! (lambda (key value) (not (hash-table-contains? other key))) table)
  table)

(define (hash-table-difference! table other)
  (hash-table-prune! (lambda (key value) (hash-table-contains? other key)) table)
  table)

(define (hash-table-xor! table other)
  (walk-entries 'hash-table-xor! next ((key value other)) table
    (when (%fx= (delete-one! table key) 0)
      (set-one! table key value))
    (next)))
