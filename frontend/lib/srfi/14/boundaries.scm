;; A set of codes as a rising vector of boundaries: where each run starts, then where it has ended.

(define code-limit #x110000)
(define all-scalar-values #(0 #xd800 #xe000 #x110000))

;; How many boundaries are at or below `code`. The count is odd if the code is in the set.
(define (boundaries-passed boundaries code)
  (let search ((low 0) (high (vector-length boundaries)))
    (if (%fx< low high)
        (let ((middle (%fxshift-right (%fx+ low high) 1)))
          (if (%fx<= (vector-ref boundaries middle) code)
              (search (%fx+ middle 1) high)
              (search low middle)))
        low)))

(define (inside? passed)
  (%fx= (%fxand passed 1) 1))

;; The least member from `code` on, or #f.
(define (least-member boundaries code)
  (let ((passed (boundaries-passed boundaries code)))
    (cond ((inside? passed) code)
          ((%fx< passed (vector-length boundaries)) (vector-ref boundaries passed))
          (else #f))))

(define (fold-runs combine seed boundaries)
  (do ((i 0 (%fx+ i 2))
       (seed seed (combine (vector-ref boundaries i) (vector-ref boundaries (%fx+ i 1)) seed)))
      ((%fx= i (vector-length boundaries)) seed)))

;; The codes for which `(keep? in-a? in-b?)` holds. It is false of a code in neither.
(define (merge-boundaries keep? a b)
  (define (boundary boundaries i)
    (if (%fx< i (vector-length boundaries)) (vector-ref boundaries i) (%fx+ code-limit 1)))
  (list->vector
   (let merge ((i 0) (j 0) (kept? #f))
     (let ((code (shorter (boundary a i) (boundary b j))))
       (if (%fx< code-limit code)
           '()
           (let* ((i (if (%fx= code (boundary a i)) (%fx+ i 1) i))
                  (j (if (%fx= code (boundary b j)) (%fx+ j 1) j))
                  (keeps? (keep? (inside? i) (inside? j))))
             (if (eq? keeps? kept?)
                 (merge i j kept?)
                 (cons code (merge i j keeps?)))))))))

(define (either? a b) (or a b))
(define (both? a b) (and a b))
(define (only-first? a b) (and a (not b)))
(define (only-one? a b) (not (eq? a b)))

;; Unites halves, which sorts as it goes.
(define (chars->boundaries who chars)
  (let ((chars (list->vector chars)))
    (let unite ((start 0) (end (vector-length chars)))
      (case (%fx- end start)
        ((0) #())
        ((1) (let ((char (vector-ref chars start)))
               (check-char who char)
               (vector (char->integer char) (%fx+ (char->integer char) 1))))
        (else (let ((middle (%fxshift-right (%fx+ start end) 1)))
                (merge-boundaries either? (unite start middle) (unite middle end))))))))
