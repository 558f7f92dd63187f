;; The procedures of R7RS on symbols, and the table that interns them.
;;
;; A symbol's own name never reaches the program, so nothing can change it.
(define-library (vivace internal symbols)
  (import (vivace internal syntax)
          (vivace internal arguments)
          (vivace internal equivalence)
          (vivace internal vectors)
          (vivace internal bytevectors)
          (vivace internal strings))
  (export symbol=? symbol->string string->symbol)
  (begin
    (define-syntax check-symbol
      (syntax-rules ()
        ((_ who value) (check-argument who symbol? "a symbol" value))))

    (define-comparison (symbol=? a b) check-symbol (eq? a b))

    (define (copy-name name) (copy-range name 0 (string-length name)))

    (define (symbol->string symbol) (copy-name (%symbol->string symbol)))

    ;; ---- The table ----
    ;;
    ;; `symbols` lists every symbol, and `slots` finds one by its name, with open addressing. A slot
    ;; is two raw words: the name's hash, and the symbol's position plus one, or zero. So a probe
    ;; reads only the name that it is after, and growth reads none. Other hash tables share none of
    ;; this, so that the flow analysis knows that only symbols come out of it.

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
      (set! symbols (%make-blank-vector capacity))
      (set! slots (make-bytevector (%fx* capacity (%fx* 2 slot-bytes)) 0)))

    (define (grow!)
      (let ((old-symbols symbols) (old-slots slots))
        (allocate! (%fx* symbol-count 2))
        (%vector-move! symbols 0 old-symbols 0 symbol-count)
        (do ((offset 0 (%fx+ offset slot-bytes)))
            ((%fx= offset (bytevector-length old-slots)))
          (unless (%fx= (slot-link old-slots offset) 0)
            (add-slot! (slot-hash old-slots offset) (slot-link old-slots offset))))))

    (define (add-symbol! symbol hash)
      (when (%fx= symbol-count (vector-length symbols))
        (%cold)
        (grow!))
      (vector-set! symbols symbol-count symbol)
      (set! symbol-count (%fx+ symbol-count 1))
      (add-slot! hash symbol-count)
      symbol)

    (define (add-static-symbols!)
      (allocate! 1024)
      (vector-for-each (lambda (symbol) (add-symbol! symbol (name-hash (%symbol->string symbol))))
                       (%static-symbols)))

    (define (linked-symbol link) (vector-ref symbols (%fx- link 1)))

    (define (string->symbol name)
      (check-string 'string->symbol name)
      (unless symbols
        (%cold)
        (add-static-symbols!))
      (let* ((hash (name-hash name))
             (offset (probe hash
                            (lambda (link)
                              (same-characters? name (%symbol->string (linked-symbol link))))))
             (link (slot-link slots offset)))
        (if (%fx= link 0)
            (add-symbol! (%make-symbol (copy-name name)) hash)
            (linked-symbol link))))))
