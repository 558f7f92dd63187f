;; Hash functions that look at contents, and so survive collections.
;;
;; Each result is a non-negative fixnum below `hash-limit`. The functions that the SRFIs name also
;; take SRFI 69's optional bound, so that one binding serves all of them.
(define-library (vivace internal hashing)
  (import (scheme base)
          (scheme char)
          (vivace internal syntax)
          (only (vivace internal control) wrong-argument out-of-range)
          (vivace internal arguments)
          (vivace internal numeric-vectors)
          (only (vivace internal table) scramble))
  (export hash-limit define-hash combine-hashes hash-structure hash-leaf equal-hash
          hash-by-identity boolean-hash char-hash char-ci-hash string-hash string-ci-hash
          symbol-hash number-hash)
  (begin
    (define hash-limit #x8000000)

    (define (combine-hashes a b)
      (scramble (%fx*/wrapping (%fxxor (%fx*/wrapping a 1000003) b) 40503)))

    ;; A bound of zero is no bound, as in SRFIs 13 and 14.
    (define (within-bound who hash bound)
      (check-argument who exact-integer? "an exact integer" bound)
      (cond ((negative? bound) (out-of-range who bound))
            ((and (%fixnum? bound) (%fx< 0 bound)) (%fxmodulo hash bound))
            (else hash)))

    (define-syntax define-hash
      (syntax-rules ()
        ((_ (name value) body ...)
         (define name
           (case-lambda
             ((value) body ...)
             ((value bound) (within-bound 'name (let () body ...) bound)))))))

    ;; ---- Agreeing with `equal?` ----

    ;; An object that has only its identity gets a constant, because its address can change.
    (define (hash-leaf value)
      (cond ((%fixnum? value) (scramble value))
            ((symbol? value) (%c-call "vv_symbol_hash" (object) int value))
            ((string? value) (%c-call "vv_string_hash" (object) int value))
            ((char? value) (scramble (char->integer value)))
            ((%flonum? value) (%c-call "vv_double_hash" (double) int value))
            ((%bignum? value) (%c-call "vv_bignum_hash" (object) int value))
            ((%ratnum? value)
             (combine-hashes (hash-leaf (%ratnum-numerator value))
                             (hash-leaf (%ratnum-denominator value))))
            ((%compnum? value)
             (combine-hashes (hash-leaf (%compnum-real value))
                             (hash-leaf (%compnum-imaginary value))))
            ((bytevector? value)
             (%c-call "vv_bytes_hash" (bytes int) int value (bytevector-length value)))
            ((array-record? value) (hash-leaf (array-record-store value)))
            ((boolean? value) (if value 1 0))
            (else 2)))

    ;; Only so many nodes count, in the order of printing, so that a cycle ends the walk.
    (define node-budget 1000)

    (define (hash-structure value hash-leaf)
      (define fuel node-budget)
      (define (mix hash part) (%fx*/wrapping (%fxxor hash part) #x1000193))
      (define (walk value hash)
        (set! fuel (%fx- fuel 1))
        (cond ((%fx< fuel 0) hash)
              ((pair? value) (walk (cdr value) (walk (car value) (mix hash 3))))
              ((vector? value)
               (do ((index 0 (%fx+ index 1))
                    (hash (mix hash (vector-length value)) (walk (vector-ref value index) hash)))
                   ((or (%fx= index (vector-length value)) (%fx< fuel 0)) hash)))
              (else (mix hash (hash-leaf value)))))
      (if (or (pair? value) (vector? value))
          (scramble (walk value 5381))
          (hash-leaf value)))

    (define-hash (equal-hash value) (hash-structure value hash-leaf))

    ;; Unlike `equal-hash`, it stays the same when its argument is mutated.
    (define-hash (hash-by-identity value)
      (if (or (string? value) (bytevector? value) (array-record? value)) 2 (hash-leaf value)))

    ;; ---- For one type ----

    (define-hash (boolean-hash value)
      (check-argument 'boolean-hash boolean? "a boolean" value)
      (hash-leaf value))

    (define-hash (char-hash char)
      (check-char 'char-hash char)
      (hash-leaf char))

    (define-hash (char-ci-hash char)
      (check-char 'char-ci-hash char)
      (hash-leaf (char-foldcase char)))

    ;; SRFI 13 allows a range after the bound.
    (define-syntax define-string-hash
      (syntax-rules ()
        ((_ (name string) hash)
         (define name
           (case-lambda
             ((string) (check-string 'name string) hash)
             ((string bound) (check-string 'name string) (within-bound 'name hash bound))
             ((whole bound . range)
              (let ((string (apply string-copy whole range)))
                (within-bound 'name hash bound))))))))

    (define-string-hash (string-hash string) (hash-leaf string))
    (define-string-hash (string-ci-hash string) (hash-leaf (string-foldcase string)))

    (define-hash (symbol-hash symbol)
      (check-argument 'symbol-hash symbol? "a symbol" symbol)
      (hash-leaf symbol))

    ;; Numbers that are `=` hash alike, whatever their exactness.
    (define-hash (number-hash number)
      (check-argument 'number-hash number? "a number" number)
      (cond ((not (%compnum? number)) (hash-real number))
            ((zero? (%compnum-imaginary number)) (hash-real (%compnum-real number)))
            (else (combine-hashes (hash-real (%compnum-real number))
                                  (hash-real (%compnum-imaginary number))))))

    ;; Hashes the fixnum that equals `real`, or failing that the flonum, or failing that itself.
    (define (hash-real real)
      (cond ((%fixnum? real) (hash-leaf real))
            ((%flonum? real)
             (hash-leaf (if (fixnum-valued? real) (%flonum->fixnum real) real)))
            ((= real (inexact real)) (hash-leaf (inexact real)))
            (else (hash-leaf real))))

    (define (fixnum-valued? flonum)
      (let ((limit (%fl* 2.0 (%fixnum->flonum (%fxshift-left 1 (%fx- (%fixnum-bits) 2))))))
        (and (%fl= flonum (%flfloor flonum))
             (%fl<= (%flnegate limit) flonum)
             (%fl< flonum limit))))))
