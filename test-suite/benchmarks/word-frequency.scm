;; Writes a text to a string port, splits it into words, and counts them in a hash table.
;; Input: a repeat count, then WORDS.

(import (scheme base) (scheme char) (scheme read) (scheme write))

(define (make-random seed)
  (lambda (limit)
    (set! seed (modulo (* seed 48271) 2147483647))
    (modulo seed limit)))

(define syllables '#("ka" "Lo" "mi" "ren" "su" "Ta" "vo" "chi" "ne" "pra" "do" "el"))

(define (make-text words)
  (let ((random (make-random 3))
        (port (open-output-string)))
    (do ((i 0 (+ i 1)))
        ((= i words) (get-output-string port))
      (do ((n (random 3) (- n 1)))
          ((< n 0))
        (write-string (vector-ref syllables (random (vector-length syllables))) port))
      (write-string (if (= (random 8) 0) ".\n" " ") port))))

(define (for-each-word proc text)
  (let scan ((start 0) (end 0))
    (cond ((and (< end (string-length text)) (char-alphabetic? (string-ref text end)))
           (scan start (+ end 1)))
          (else
           (when (< start end)
             (proc (substring text start end)))
           (when (< end (string-length text))
             (scan (+ end 1) (+ end 1)))))))

(define (hash word limit)
  (let ((sum 0))
    (string-for-each (lambda (c) (set! sum (modulo (+ (* sum 33) (char->integer c)) limit))) word)
    sum))

(define (count! table word)
  (let* ((index (hash word (vector-length table)))
         (bucket (vector-ref table index)))
    (cond ((assoc word bucket string=?)
           => (lambda (entry) (set-cdr! entry (+ (cdr entry) 1))))
          (else (vector-set! table index (cons (cons word 1) bucket))))))

(define (commoner a b)
  (if (or (> (cdr a) (cdr b))
          (and (= (cdr a) (cdr b)) (string<? (car a) (car b))))
      a
      b))

(define (run words)
  (let ((table (make-vector 1021 '())))
    (for-each-word (lambda (word) (count! table (string-map char-downcase word)))
                   (make-text words))
    (let ((entries (apply append (vector->list table))))
      (do ((rest entries (cdr rest))
           (best (car entries) (commoner best (car rest))))
          ((null? rest) (list (length entries) best))))))

(let* ((count (read))
       (words (read)))
  (do ((i 0 (+ i 1))
       (result #f (run words)))
      ((= i count) (write result) (newline))))
