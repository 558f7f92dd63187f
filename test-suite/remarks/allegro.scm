;; The situations that Allegro's manual works through, each before and after its fix.

;; An array of unknown type, against a declared one.
(define (general-brightness image)
  (let rows ((y 0) (sum 0))
    (if (>= y 64)
        sum
        (rows (+ y 1) (+ sum (aref image y y)))))) ;~ Iadd2, Call3, Iref1 missed tests what type of array

(define (simple-brightness image)
  (declare (type (simple-array (unsigned-byte 8) (* *)) image))
  (let rows ((y 0) (sum 0))
    (declare (type (integer 0 100000) sum))
    (if (>= y 64)
        sum
        (rows (+ y 1) (+ sum (aref image y y)))))) ;~ no Iadd2, no Call3, no Iref1 missed tests what type of array

;; A result that is boxed only to be returned.
(define (store-and-return! samples value)
  (declare (type (simple-array double-float (1)) samples) (double-float value))
  (let ((raised (+ value 2.0))) ;~ Bgen1 missed to be returned, Igen8
    (aset! samples 0 raised)
    raised))

(define (store! samples value)
  (declare (type (simple-array double-float (1)) samples) (double-float value))
  (let ((raised (+ value 2.0))) ;~ no Bgen1, no Igen8
    (aset! samples 0 raised)
    #f))

;; Where a float that outlives a call is kept depends on the target.
(define (outlive x)
  (declare (double-float x))
  (let ((square (* x x))) ;~ Vflt2 ;~ on aarch64: Vflt1, no Vflt2
    (< (tan x) square)))

;; Tail merging follows the policy. A loop stays a loop, as Scheme requires.
(define (debugged next)
  (declare (optimize (debug 3)))
  (next)) ;~ Mnot5, no Merg2

(define (merged next)
  (next)) ;~ Merg2 done, no Mnot5

(define (count-down items)
  (declare (optimize (speed 0) (debug 3)))
  (if (pair? items) (count-down (cdr items)) items)) ;~ Merg1 done, no Mnot5

;; Where Allegro needs a particular kind of float, `float` is enough here.
(define (store-any-sum! samples x y)
  (declare (type (simple-array single-float (1)) samples))
  (aset! samples 0 (+ x y))) ;~ Iadd2 missed, no Ityp3

(define (store-float-sum! samples x y)
  (declare (type (simple-array single-float (1)) samples) (float x y))
  (aset! samples 0 (+ x y))) ;~ no Iadd2, Iadd1 done, Ityp3 done, Igen2 done, no Bgen1

;; A trusted type is not checked, and its dimensions fold the constant index.
(define (checked-cell table column)
  (declare (type (simple-array t (1 2)) table)) ;~ Ityp1 info the declared type is checked
  (aref table 0 column)) ;~ Iref2, Iref7

(define (trusted-cell table column)
  (declare (trusted-type (simple-array t (1 2)) table)) ;~ Tinf1, no Ityp1
  (aref table 0 column)) ;~ Iref2, Iref5, Iref7, no Iref3
