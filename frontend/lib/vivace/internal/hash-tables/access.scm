;; Making hash tables, and the operations on one key.

(define-record-type hash-table
  (make-hash-table entries strategy same? hash hasher)
  hash-table?
  (entries hash-table-storage)
  (strategy hash-table-strategy)        ; eq, eqv, equal or custom
  (same? hash-table-equivalence-function)
  (hash hash-table-hash-function)       ; as the program gave it
  (hasher hash-table-hasher))           ; the same, as a procedure of one argument

(define-syntax entries-of
  (syntax-rules ()
    ((_ who table)
     (if (hash-table? table)
         (hash-table-storage table)
         (wrong-argument who "a hash table" table)))))

(define (hash-table-with who same? hash hasher)
  (check-procedure who same?)
  (check-procedure who hash)
  (make-hash-table (make-table)
                   (cond ((eq? same? eq?) 'eq)
                         ((eq? same? eqv?) 'eqv)
                         ((eq? same? equal?) 'equal)
                         (else 'custom))
                   same? hash hasher))

;; Calls `otherwise` for the hash function of an equivalence that is not a standard one.
(define (hash-table-with-standard-hash who same? otherwise)
  (let ((hash (cond ((or (eq? same? eq?) (eq? same? eqv?)) hash-by-identity)
                    ((eq? same? equal?) equal-hash)
                    ((eq? same? string=?) string-hash)
                    ((eq? same? string-ci=?) string-ci-hash)
                    ((eq? same? char=?) char-hash)
                    ((eq? same? char-ci=?) char-ci-hash)
                    ((eq? same? symbol=?) symbol-hash)
                    ((eq? same? =) number-hash)
                    (else (otherwise)))))
    (hash-table-with who same? hash hash)))

(define (with-entries table entries)
  (make-hash-table entries (hash-table-strategy table) (hash-table-equivalence-function table)
                   (hash-table-hash-function table) (hash-table-hasher table)))

;; ---- Finding a key ----

;; The hash of a key, or #f if the table knows the key by its identity.
(define (key-hash table key)
  (let ((strategy (hash-table-strategy table)))
    (and (not (eq? strategy 'eq))
         (or (eq? strategy 'custom) (not (equal-only-to-itself? key)))
         (content-hash table key))))

(define (content-hash table key)
  (%never-inline)
  (case (hash-table-strategy table)
    ((equal) (and (or (string? key) (pair? key) (vector? key) (number? key) (bytevector? key)
                      (array-record? key))
                  (equal-hash key)))
    ((eqv) (and (number? key) (hash-leaf key)))
    (else (let ((hash ((hash-table-hasher table) key)))
            (if (exact-integer? hash)
                (hash-leaf hash)
                (raise-error 'hash-table "the hash function must return an exact integer, not"
                             hash))))))

;; The position of a key's entry, or #f.
(define (locate table key hash)
  (if hash
      (locate-by-content table key hash)
      (table-find-identical (hash-table-storage table) key)))

(define (locate-by-content table key hash)
  (%never-inline)
  (let ((entries (hash-table-storage table)))
    (if (eq? (hash-table-strategy table) 'custom)
        (let* ((same? (hash-table-equivalence-function table))
               (position (table-find entries hash (lambda (other) (same? key other)))))
          ;; The program's equivalence may have removed the entry.
          (and position (table-live? entries position) position))
        (table-find entries hash (lambda (other) (equal-objects? key other))))))

(define (store! table key hash value)
  (let ((entries (hash-table-storage table))
        (position (locate table key hash)))
    (cond (position (set-table-value! entries position value))
          (hash (table-add! entries hash key value))
          (else (table-add-identical! entries key value)))))

;; Evaluates `found` with the position of the key's entry, or else `missing`.
(define-syntax look-up
  (syntax-rules ()
    ((_ who (table key) (entries hash position) found missing)
     (let* ((entries (entries-of who table))
            (hash (key-hash table key))
            (position (locate table key hash)))
       (if position found missing)))))

(define (missing-key who key) (raise-error who "the key is not in the hash table:" key))

;; ---- Reading ----

(define (hash-table-contains? table key)
  (look-up 'hash-table-contains? (table key) (entries hash position) #t #f))

(define (hash-table-ref/default table key default)
  (look-up 'hash-table-ref/default (table key) (entries hash position)
           (table-value entries position)
           default))

(define hash-table-ref
  (case-lambda
    ((table key)
     (look-up 'hash-table-ref (table key) (entries hash position)
              (table-value entries position)
              (missing-key 'hash-table-ref key)))
    ((table key failure)
     (look-up 'hash-table-ref (table key) (entries hash position)
              (table-value entries position)
              (failure)))
    ((table key failure success)
     (look-up 'hash-table-ref (table key) (entries hash position)
              (success (table-value entries position))
              (failure)))))

;; ---- Writing ----

(define (set-one! table key value)
  (check-argument 'hash-table-set! hash-table? "a hash table" table)
  (store! table key (key-hash table key) value))

(define hash-table-set!
  (case-lambda
    ((table key value) (set-one! table key value))
    ((table . keys-and-values)
     (let loop ((rest keys-and-values))
       (unless (null? rest)
         (when (null? (cdr rest))
           (raise-error 'hash-table-set! "this key has no value:" (car rest)))
         (set-one! table (car rest) (cadr rest))
         (loop (cddr rest)))))))

;; An earlier association wins over a later one.
(define (add-alist! table alist)
  (walk-list 'alist->hash-table next ((pair alist)) table
    (let ((entry (car pair)))
      (check-argument 'alist->hash-table pair? "a pair in the association list" entry)
      (hash-table-intern! table (car entry) (lambda () (cdr entry)))
      (next))))

(define (delete-one! table key)
  (look-up 'hash-table-delete! (table key) (entries hash position)
           (begin (table-remove! entries position) 1)
           0))

;; Returns how many of the keys were in the table.
(define hash-table-delete!
  (case-lambda
    ((table key) (delete-one! table key))
    ((table . keys)
     (walk-list 'hash-table-delete! next ((pair keys) (count 0)) count
       (next (%fx+ count (delete-one! table (car pair))))))))

(define (hash-table-intern! table key failure)
  (look-up 'hash-table-intern! (table key) (entries hash position)
           (table-value entries position)
           (let ((value (failure)))
             (store! table key hash value)
             value)))

;; The procedures may change the table, so the entry's position is checked again after they run.
(define (update! who table key updater failure success)
  (look-up who (table key) (entries hash position)
           (let* ((stored-key (table-key entries position))
                  (value (updater (success (table-value entries position)))))
             (if (table-holds? entries position stored-key)
                 (set-table-value! entries position value)
                 (store! table key hash value)))
           (store! table key hash (updater (failure)))))

(define hash-table-update!
  (case-lambda
    ((table key updater)
     (update! 'hash-table-update! table key updater
              (lambda () (missing-key 'hash-table-update! key))
              (lambda (value) value)))
    ((table key updater failure)
     (update! 'hash-table-update! table key updater failure (lambda (value) value)))
    ((table key updater failure success)
     (update! 'hash-table-update! table key updater failure success))))

(define (hash-table-update!/default table key updater default)
  (update! 'hash-table-update!/default table key updater
           (lambda () default)
           (lambda (value) value)))

;; Removes the latest entry.
(define (hash-table-pop! table)
  (let ((entries (entries-of 'hash-table-pop! table)))
    (when (%fx= (table-count entries) 0)
      (raise-error 'hash-table-pop! "the hash table is empty"))
    (let* ((position (%fx- (table-end entries) 1))
           (key (table-key entries position))
           (value (table-value entries position)))
      (table-remove! entries position)
      (values key value))))
