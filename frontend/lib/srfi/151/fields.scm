;; The operations on a field: the bits from `start` up to, but not including, `end`.

(define (field-width who start end)
  (check-count who end)
  (check-count who start)
  (if (%fx<= start end) (%fx- end start) (out-of-range who start)))

(define (low-mask width)
  (- (arithmetic-shift 1 width) 1))

(define (field-mask who start end)
  (arithmetic-shift (low-mask (field-width who start end)) start))

(define (bit-field n start end)
  (let ((width (field-width 'bit-field start end)))
    (bitwise-and (arithmetic-shift n (%fx- 0 start)) (low-mask width))))

(define (bit-field-any? n start end)
  (any-bit-set? (field-mask 'bit-field-any? start end) n))

(define (bit-field-every? n start end)
  (every-bit-set? (field-mask 'bit-field-every? start end) n))

(define (bit-field-clear n start end)
  (bitwise-andc2 n (field-mask 'bit-field-clear start end)))

(define (bit-field-set n start end)
  (bitwise-ior n (field-mask 'bit-field-set start end)))

(define (bit-field-replace n source start end)
  (bitwise-if (field-mask 'bit-field-replace start end) (arithmetic-shift source start) n))

(define (bit-field-replace-same n source start end)
  (bitwise-if (field-mask 'bit-field-replace-same start end) source n))

(define (bit-field-rotate n count start end)
  (let* ((width (field-width 'bit-field-rotate start end))
         (count (modulo (checked-integer 'bit-field-rotate count) (max width 1)))
         (field (bit-field n start end)))
    (bit-field-replace n
                       (bitwise-ior (arithmetic-shift field count)
                                    (arithmetic-shift field (- count width)))
                       start
                       end)))

(define (bit-field-reverse n start end)
  (let ((width (field-width 'bit-field-reverse start end)))
    (bit-field-replace n (tabulate-bits width (lambda (i) (bit-set? (%fx- (%fx- end 1) i) n)))
                       start end)))

;; The integer of `count` bits whose bit i is (set? i). Joining halves keeps long ones from taking
;; quadratic time.
(define (tabulate-bits count set?)
  (let build ((start 0) (count count))
    (cond ((%fx= count 0) 0)
          ((%fx= count 1) (if (set? start) 1 0))
          (else (let ((half (%fxshift-right count 1)))
                  (bitwise-ior (build start half)
                               (arithmetic-shift (build (%fx+ start half) (%fx- count half))
                                                 half)))))))
