;; The storage of every hash table: entries in the order of their insertion, chained by hash.
;;
;; An entry is a position in the vectors of keys and values. Its hash and its link to the next
;; entry of its bucket are raw words, which the collector need not scan. A removed entry leaves a
;; gap until the table is next rebuilt. The order of entries never depends on an address.
;;
;; A key may be hashed by its address, which changes while the key is young. Such keys are among the
;; latest entries, so after a collection only the entries from `first-young` on are hashed again.
(define-library (vivace internal table)
  (import (vivace internal syntax))
  (export make-table table-count table-end table-copy table-clear!
          table-live? table-holds? table-key table-value set-table-value!
          table-find table-add! table-remove!
          table-find-identical table-add-identical!
          scramble)
  (begin
    (define-record-type table
      (new-table end count first-young epoch mask buckets links keys values)
      table?
      (end table-end set-table-end!)    ; one past the last entry
      (count table-count set-table-count!)
      (first-young table-first-young set-table-first-young!) ; a position, or #f
      (epoch table-epoch set-table-epoch!) ; the count of collections when young keys were hashed
      (mask table-mask set-table-mask!)
      (buckets table-buckets set-table-buckets!)
      (links table-links set-table-links!)
      (keys table-keys set-table-keys!)
      (values table-values set-table-values!))

    (define initial-capacity 8)

    ;; A stored hash has two flags above its bits, and is a fixnum on every target.
    (define hash-mask #x7ffffff)
    (define young-flag #x8000000)
    (define gap-flag #x10000000)

    ;; Spreads the bits of a fixnum. Neighbouring integers stay neighbours, for the cache's sake.
    (define (scramble n)
      (let* ((high (%fxxor (%fxshift-right n 8) (%fxshift-right n 29)))
             (product (%fx*/wrapping high #x1e3779b9)))
        (%fxand (%fxxor n (%fxxor product (%fxshift-right product 17))) hash-mask)))

    ;; ---- Raw words. A link is a position plus one, and zero ends a chain. ----

    (define (bucket-offset table hash) (%fx* (%fxand hash (table-mask table)) 4))
    (define (first-link table hash)
      (%bytes-u32-ref (table-buckets table) (bucket-offset table hash)))
    (define (set-first-link! table hash link)
      (%bytes-u32-set! (table-buckets table) (bucket-offset table hash) link))

    (define (stored-hash links position) (%bytes-u32-ref links (%fx* position 8)))
    (define (set-stored-hash! links position hash) (%bytes-u32-set! links (%fx* position 8) hash))
    (define (next-link links position) (%bytes-u32-ref links (%fx+ (%fx* position 8) 4)))
    (define (set-next-link! links position link)
      (%bytes-u32-set! links (%fx+ (%fx* position 8) 4) link))

    (define (flagged? links position flag)
      (%fx< 0 (%fxand (stored-hash links position) flag)))

    (define (link! table position hash)
      (let ((links (table-links table)))
        (set-stored-hash! links position hash)
        (set-next-link! links position (first-link table hash))
        (set-first-link! table hash (%fx+ position 1))))

    (define (unlink! table position)
      (let* ((links (table-links table))
             (hash (stored-hash links position))
             (successor (next-link links position))
             (first (%fx- (first-link table hash) 1)))
        (if (%fx= first position)
            (set-first-link! table hash successor)
            (let loop ((previous first))
              (let ((current (%fx- (next-link links previous) 1)))
                (if (%fx= current position)
                    (set-next-link! links previous successor)
                    (loop current)))))))

    ;; ---- Whole tables ----

    ;; There are two buckets for each entry. The capacity is a power of two.
    (define (empty-table capacity)
      (let ((buckets (%make-bytevector (%fx* capacity 8))))
        (%c-call "vv_bytes_fill" (bytes int int int) void buckets 0 (%fx* capacity 8) 0)
        (new-table 0 0 #f 0 (%fx- (%fx* capacity 2) 1) buckets
                   (%make-bytevector (%fx* capacity 8))
                   (%make-blank-vector capacity)
                   (%make-blank-vector capacity))))

    (define (make-table) (empty-table initial-capacity))

    (define (capacity-for count)
      (do ((capacity initial-capacity (%fx* capacity 2)))
          ((%fx< (%fx+ count (%fxshift-right count 1)) capacity) capacity)))

    ;; The copy has no gaps, and room to grow.
    (define (table-copy table)
      (let ((copy (empty-table (capacity-for (table-count table))))
            (links (table-links table)))
        (set-table-epoch! copy (table-epoch table))
        (do ((position 0 (%fx+ position 1)))
            ((%fx= position (table-end table)) copy)
          (unless (flagged? links position gap-flag)
            (when (and (flagged? links position young-flag) (not (table-first-young copy)))
              (set-table-first-young! copy (table-end copy)))
            (append-entry! copy (stored-hash links position)
                           (table-key table position) (table-value table position))))))

    (define (take-over! table source)
      (set-table-end! table (table-end source))
      (set-table-count! table (table-count source))
      (set-table-first-young! table (table-first-young source))
      (set-table-mask! table (table-mask source))
      (set-table-buckets! table (table-buckets source))
      (set-table-links! table (table-links source))
      (set-table-keys! table (table-keys source))
      (set-table-values! table (table-values source)))

    (define (table-clear! table) (take-over! table (make-table)))

    ;; ---- Entries. Adding one may change the positions of the others. ----

    (define (table-live? table position)
      (and (%fx-index? position (table-end table))
           (not (flagged? (table-links table) position gap-flag))))

    ;; Whether a position still is that of `key`, after code that may have changed the table.
    (define (table-holds? table position key)
      (and (table-live? table position) (eq? (table-key table position) key)))

    (define (table-key table position) (vector-ref (table-keys table) position))
    (define (table-value table position) (vector-ref (table-values table) position))
    (define (set-table-value! table position value)
      (vector-set! (table-values table) position value))

    ;; The position of the entry that was added with `hash` and whose key `matches?`, or #f.
    (define (table-find table hash matches?)
      (let ((links (table-links table)) (keys (table-keys table)))
        (let loop ((link (first-link table hash)))
          (and (%fx< 0 link)
               (let ((position (%fx- link 1)))
                 (if (and (%fx= (stored-hash links position) hash)
                          (matches? (vector-ref keys position)))
                     position
                     (loop (next-link links position))))))))

    (define (make-room! table)
      (when (%fx= (table-end table) (vector-length (table-keys table)))
        (%cold)
        (take-over! table (table-copy table))))

    (define (append-entry! table hash key value)
      (let ((position (table-end table)))
        (vector-set! (table-keys table) position key)
        (set-table-value! table position value)
        (link! table position hash)
        (set-table-end! table (%fx+ position 1))
        (set-table-count! table (%fx+ (table-count table) 1))))

    ;; Adds a key that is not yet in the table. The hash is a result of `scramble`.
    (define (table-add! table hash key value)
      (make-room! table)
      (append-entry! table hash key value))

    ;; Gaps at the end are given back at once, so a table that is not empty ends in a live entry.
    (define (table-remove! table position)
      (unlink! table position)
      (set-stored-hash! (table-links table) position gap-flag)
      (vector-set! (table-keys table) position #f)
      (set-table-value! table position #f)
      (set-table-count! table (%fx- (table-count table) 1))
      (let trim ((end (table-end table)))
        (if (and (%fx< 0 end) (flagged? (table-links table) (%fx- end 1) gap-flag))
            (trim (%fx- end 1))
            (let ((first-young (table-first-young table)))
              (set-table-end! table end)
              (when (and first-young (%fx<= end first-young))
                (set-table-first-young! table #f))))))

    ;; ---- Keys hashed by identity ----

    (define (identity-hash key)
      (if (%fixnum? key) (scramble key) (%fxand (%address-hash key) hash-mask)))

    (define (collection-count) (%c-call "vv_collection_count" () int))

    (define (probe-identical table key)
      (let ((links (table-links table)) (keys (table-keys table)))
        (let loop ((link (first-link table (identity-hash key))))
          (and (%fx< 0 link)
               (let ((position (%fx- link 1)))
                 (if (eq? (vector-ref keys position) key)
                     position
                     (loop (next-link links position))))))))

    ;; A hit is right even when some hashes are stale, so only a miss asks about collections.
    (define (table-find-identical table key)
      (or (probe-identical table key)
          (and (table-first-young table)
               (find-after-collection table key))))

    (define (find-after-collection table key)
      (%never-inline)
      (and (not (%fx= (table-epoch table) (collection-count)))
           (begin (rehash-young-keys! table)
                  (probe-identical table key))))

    ;; Nothing from here on allocates between taking an address and noting the epoch.
    (define (table-add-identical! table key value)
      (make-room! table)
      (append-entry! table (hash-and-track! table (table-end table) key) key value))

    (define (hash-and-track! table position key)
      (cond ((and (not (%fixnum? key)) (%c-call "vv_is_young" (object) bool key))
             (unless (table-first-young table)
               (set-table-first-young! table position)
               (set-table-epoch! table (collection-count)))
             (%fxor (identity-hash key) young-flag))
            (else (identity-hash key))))

    (define (rehash-young-keys! table)
      (let ((start (table-first-young table)))
        (set-table-first-young! table #f)
        (do ((position start (%fx+ position 1)))
            ((%fx= position (table-end table)))
          (when (flagged? (table-links table) position young-flag)
            (unlink! table position)
            (link! table position
                   (hash-and-track! table position (table-key table position)))))))))
