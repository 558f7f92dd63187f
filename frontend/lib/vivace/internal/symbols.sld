;; The procedures of R7RS on symbols, and the table that interns them.
;;
;; A symbol's own name reaches only a program that changes no string.
(define-library (vivace internal symbols)
  (import (vivace internal syntax)
          (vivace internal arguments)
          (vivace internal equivalence)
          (vivace internal vectors)
          (vivace internal bytevectors)
          (vivace internal strings))
  (export symbol=? symbol->string string->symbol find-symbol)
  (begin
    (define-syntax check-symbol
      (syntax-rules ()
        ((_ who value) (check-argument who symbol? "a symbol" value))))

    (define-comparison (symbol=? a b) check-symbol (eq? a b))

    (define (copy-name name) (copy-range name 0 (string-length name)))

    (define (symbol->string symbol)
      (let ((name (%symbol->string symbol)))
        (if (%may-change-strings?) (copy-name name) name)))

    ;; ---- The table ----
    ;;
    ;; `symbols` lists every symbol, and `slots` finds one by its name, with open addressing. A slot
    ;; is two raw words: the name's hash, and the symbol's position plus one, or zero. So a probe
    ;; reads only the name that it is after, and growth reads none. Other hash tables share none of
    ;; this, so that the flow analysis knows that only symbols come out of it.
    ;;
    ;; `symbols` is weak: the collector replaces a symbol that nothing else refers to with #f.

    (define symbols #f)
    (define symbol-count 0)
    (define slots #f)

    (define slot-bytes 8)

    (define (slot-hash slots offset) (%bytes-u32-ref slots offset))
    (define (slot-link slots offset) (%bytes-u32-ref slots (%fx+ offset 4)))

    (define (name-hash name) (%c-call "vv_string_hash" (object) int name))

    ;; The offset of the first slot for `hash` that is free or whose link `matches?`.
    (define (probe hash matches?)
      (let ((mask (%fx- (%fxquotient (bytevector-length slots) slot-bytes) 1)))
        (let loop ((index hash))
          (let* ((offset (%fx* (%fxand index mask) slot-bytes))
                 (link (slot-link slots offset)))
            (if (or (%fx= link 0) (and (%fx= (slot-hash slots offset) hash) (matches? link)))
                offset
                (loop (%fx+ index 1)))))))

    (define (add-slot! hash link)
      (let ((offset (probe hash (lambda (link) #f))))
        (%bytes-u32-set! slots offset hash)
        (%bytes-u32-set! slots (%fx+ offset 4) link)))

    ;; Makes empty storage, with two slots for each symbol. The capacity is a power of two.
    (define (allocate! capacity)
      (set! symbols (make-vector capacity #f))
      (set! symbol-count 0)
      (set! slots (make-bytevector (%fx* capacity (%fx* 2 slot-bytes)) 0)))

    (define (make-symbols-weak!) (%c-call "vv_set_weak_vector" (object) void symbols))

    (define (append-symbol! symbol hash)
      (vector-set! symbols symbol-count symbol)
      (set! symbol-count (%fx+ symbol-count 1))
      (add-slot! hash symbol-count))

    (define (live-symbol-count)
      (do ((index 0 (%fx+ index 1))
           (live 0 (if (vector-ref symbols index) (%fx+ live 1) live)))
          ((%fx= index symbol-count) live)))

    ;; Moves the live symbols to storage that they leave at least a quarter empty.
    (define (rebuild!)
      (let ((old-symbols symbols) (old-slots slots) (live (live-symbol-count)))
        (do ((capacity 1024 (%fx* capacity 2)))
            ((%fx< (%fx* live 4) (%fx* capacity 3)) (allocate! capacity)))
        (do ((offset 0 (%fx+ offset slot-bytes)))
            ((%fx= offset (bytevector-length old-slots)))
          (let* ((link (slot-link old-slots offset))
                 (symbol (and (%fx< 0 link) (vector-ref old-symbols (%fx- link 1)))))
            (when symbol (append-symbol! symbol (slot-hash old-slots offset)))))
        (make-symbols-weak!)))

    (define (add-symbol! symbol hash)
      (when (%fx= symbol-count (vector-length symbols))
        (%cold)
        (rebuild!))
      (append-symbol! symbol hash)
      symbol)

    (define (add-static-symbols!)
      (%never-inline)
      (allocate! 1024)
      (make-symbols-weak!)
      (vector-for-each (lambda (symbol) (add-symbol! symbol (name-hash (%symbol->string symbol))))
                       (%static-symbols)))

    (define (linked-symbol link) (vector-ref symbols (%fx- link 1)))

    ;; A name often comes back after its symbol was collected, and then has a place already.
    (define (add-name! name hash)
      (let ((symbol (%make-symbol (copy-name name)))
            (link (slot-link slots (probe hash (lambda (link) (not (linked-symbol link)))))))
        (cond ((%fx= link 0) (add-symbol! symbol hash))
              (else (vector-set! symbols (%fx- link 1) symbol) symbol))))

    ;; The live symbol with the hash whose name `matches?`, or #f.
    (define (look-up hash matches?)
      (unless symbols
        (%cold)
        (add-static-symbols!))
      (let* ((offset (probe hash
                            (lambda (link)
                              (let ((symbol (linked-symbol link)))
                                (and symbol (matches? (%symbol->string symbol)))))))
             (link (slot-link slots offset)))
        (and (%fx< 0 link) (linked-symbol link))))

    (define (string->symbol name)
      (check-string 'string->symbol name)
      (let ((hash (name-hash name)))
        (or (look-up hash (lambda (other) (same-characters? name other)))
            (add-name! name hash))))

    ;; The symbol that a range of ASCII bytes names, if there is one already, or else #f.
    (define (find-symbol bytes start end)
      (look-up (%c-call "vv_range_hash" (bytes int int) int bytes start end)
               (lambda (name)
                 (%c-call "vv_string_is_range" (object bytes int int) bool
                          name bytes start end))))))
