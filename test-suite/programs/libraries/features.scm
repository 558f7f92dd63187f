;; `features` lists what `cond-expand` accepts, and each SRFI and its R7RS-large name import together.
;; flags: -D extra
;; stdout: (#t #t #t #t #f)
;; stdout: (1 1)
;; stdout: (chosen chosen)
(import (scheme base) (scheme write)
        (srfi 1) (srfi 2) (srfi 4) (srfi 6) (srfi 8) (srfi 9) (srfi 11) (srfi 13) (srfi 14)
        (srfi 16) (srfi 23) (srfi 26) (srfi 27) (srfi 28) (srfi 39) (srfi 41) (srfi 48) (srfi 60)
        (srfi 64) (srfi 69) (srfi 95) (srfi 111) (srfi 125) (srfi 128) (srfi 131) (srfi 132)
        (srfi 133) (srfi 143) (srfi 144) (srfi 151)
        (scheme bitwise) (scheme box) (scheme charset) (scheme comparator) (scheme fixnum)
        (scheme flonum) (scheme hash-table) (scheme list) (scheme sort) (scheme stream)
        (scheme vector))

(define (show . values)
  (write values)
  (newline))

(define (listed? feature) (and (memq feature (features)) #t))

(apply show (map listed? '(r7rs extra srfi-1 srfi-131 srfi-9999)))
(show (count listed? '(little-endian big-endian)) (count listed? '(lp64 ilp32)))
(show (cond-expand ((and srfi-69 (or lp64 ilp32) (not srfi-9999)) 'chosen) (else 'missed))
      (cond-expand ((library (scheme list)) 'chosen) (else 'missed)))
