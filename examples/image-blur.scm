;; Blurs a small grey image. The declarations fix the image's type, which is checked once for each
;; call, and the build fails if a later change makes the kernel box a number or allocate.
;; stdout:    0   0   0   0   0   0   0
;; stdout:    0   0  15  31  15   0   0
;; stdout:    0   0  31  63  31   0   0
;; stdout:    0   0  15  31  15   0   0
;; stdout:    0   0   0   0   0   0   0
;; stdout: source: expected the declared type (simple-array (unsigned-byte 8) (* *)), got
(import (scheme base) (scheme write) (vivace array) (vivace declare))

(define (blur! target source)
  (declare (type (simple-array (unsigned-byte 8) (* *)) target source)
           (optimize (speed 3) (safety 1))
           (:require no-boxing no-allocation))
  (define (weighted-row row column)
    (+ (aref source row (- column 1)) (* 2 (aref source row column)) (aref source row (+ column 1))))
  (do ((row 1 (+ row 1)))
      ((>= row (- (array-dimension source 0) 1)))
    (do ((column 1 (+ column 1)))
        ((>= column (- (array-dimension source 1) 1)))
      (aset! target row column
             (quotient (+ (weighted-row (- row 1) column)
                          (* 2 (weighted-row row column))
                          (weighted-row (+ row 1) column))
                       16)))))

(define (show image)
  (declare (optimize (space 3)))
  (do ((row 0 (+ row 1)))
      ((= row (array-dimension image 0)))
    (do ((column 0 (+ column 1)))
        ((= column (array-dimension image 1)) (newline))
      (let ((digits (number->string (the (integer 0 255) (aref image row column)))))
        (display (make-string (- 4 (string-length digits)) #\space))
        (display digits)))))

(define (blank-image) (make-array '(5 7) '(unsigned-byte 8) 0))

(let ((dot (blank-image)) (blurred (blank-image)))
  (aset! dot 2 3 255)
  (blur! blurred dot)
  (show blurred)
  (guard (error (#t (display (error-object-message error)) (newline)))
    (blur! blurred (make-array '(5 7) 'double-float 0.0))))
