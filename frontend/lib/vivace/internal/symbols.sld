;; The procedures of R7RS on symbols, and the table that interns them.
;;
;; A symbol's own name never reaches the program, so nothing can change it.
(define-library (vivace internal symbols)
  (import (vivace internal syntax)
          (vivace internal arguments)
          (vivace internal equivalence)
          (vivace internal strings))
  (export symbol=? symbol->string string->symbol)
  (begin
    (define-syntax check-symbol
      (syntax-rules ()
        ((_ who value) (check-argument who symbol? "a symbol" value))))

    (define-comparison (symbol=? a b) check-symbol (eq? a b))

    (define (copy-name name) (copy-range name 0 (string-length name)))

    (define (symbol->string symbol) (copy-name (%symbol->string symbol)))

    ;; The table has open addressing, and is at most half full. It does not share the storage of
    ;; other hash tables, so that the flow analysis knows that only symbols come out of it.
    (define slots #f)
    (define symbol-count 0)

    ;; The index of the symbol called `name`, or of the free slot where it belongs.
    (define (find-slot slots name)
      (let ((mask (%fx- (vector-length slots) 1)))
        (let probe ((hash (%c-call "vv_string_hash" (object) int name)))
          (let* ((index (%fxand hash mask))
                 (symbol (vector-ref slots index)))
            (if (and symbol (not (same-characters? name (%symbol->string symbol))))
                (probe (%fx+ index 1))
                index)))))

    ;; Makes a table of the symbols in a vector, which may have gaps.
    (define (rebuild! symbols)
      (let ((fresh (do ((size 1024 (%fx* size 2)))
                       ((%fx< (%fx* symbol-count 3) size) (%make-vector size #f)))))
        (do ((index 0 (%fx+ index 1)))
            ((%fx= index (vector-length symbols)))
          (let ((symbol (vector-ref symbols index)))
            (when symbol
              (vector-set! fresh (find-slot fresh (%symbol->string symbol)) symbol))))
        (set! slots fresh)))

    (define (add-symbol! index name)
      (let ((symbol (%make-symbol (copy-name name))))
        (vector-set! slots index symbol)
        (set! symbol-count (%fx+ symbol-count 1))
        (when (%fx< (vector-length slots) (%fx* symbol-count 2))
          (rebuild! slots))
        symbol))

    (define (string->symbol name)
      (check-string 'string->symbol name)
      (unless slots
        (%cold)
        (set! symbol-count (vector-length (%static-symbols)))
        (rebuild! (%static-symbols)))
      (let ((index (find-slot slots name)))
        (or (vector-ref slots index) (add-symbol! index name))))))
