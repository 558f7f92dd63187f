;; Every procedure of Stalin's that takes a vector, for a program that makes displaced vectors.
;;
;; A displaced vector is a record that stands for a range of an ordinary vector. Each procedure
;; tests for one where it is called, so flow analysis drops the test wherever none can arrive.
(define-library (vivace internal stalin displaced)
  (import (rename (vivace internal syntax)
                  (eqv? standard-eqv?) (let strict-let) (vector? standard-vector?)
                  (vector-length standard-vector-length) (vector-ref standard-vector-ref)
                  (vector-set! standard-vector-set!))
          (only (scheme base)
                assq current-output-port list->string list->vector list-copy list-ref list-set!
                list-tail map memq string->list string-append string-copy string-fill! string-set!
                string=? substring)
          (prefix (only (scheme base)
                        append apply length reverse vector->list vector-append vector-copy
                        vector-fill!)
                  standard-)
          (only (vivace internal arguments) check-index define-ranged vector-size)
          (only (vivace internal control) out-of-range)
          (only (vivace internal lists) find-entry find-pair)
          (only (vivace internal numbers) both)
          (only (vivace internal ports) define-with-port)
          (only (vivace internal stalin methods) %display %write))
  (export make-displaced-vector
          vector? vector-length vector-ref vector-set! vector->list vector-append vector-copy
          vector-fill! vector-reverse subvector
          append copy fill! length ref ref! reverse sub
          assoc equal? member display write)
  (begin
    (define-record-type displaced-vector
      (displace store offset size)
      displaced?
      (store displaced-store)
      (offset displaced-offset)
      (size displaced-size))

    (define-inline (store-of vector) (if (displaced? vector) (displaced-store vector) vector))

    (define-inline (place-of vector index)
      (if (displaced? vector) (%fx+ (displaced-offset vector) index) index))

    (define-inline (size-of who vector)
      (if (displaced? vector) (displaced-size vector) (vector-size who vector)))

    (define (make-displaced-vector vector offset size)
      (strict-let ((room (size-of 'make-displaced-vector vector)))
        (check-index 'make-displaced-vector offset (%fx+ room 1))
        (check-index 'make-displaced-vector size (%fx+ (%fx- room offset) 1))
        (displace (store-of vector) (place-of vector offset) size)))

    (define-inline (vector? object) (or (standard-vector? object) (displaced? object)))

    (define-inline (vector-length vector)
      (if (displaced? vector) (displaced-size vector) (standard-vector-length vector)))

    (define-inline (checked-place who displaced index)
      (check-index who index (displaced-size displaced))
      (%fx+ (displaced-offset displaced) index))

    (define-inline (vector-ref vector index)
      (if (displaced? vector)
          (standard-vector-ref (displaced-store vector) (checked-place 'vector-ref vector index))
          (standard-vector-ref vector index)))

    (define-inline (vector-set! vector index item)
      (if (displaced? vector)
          (standard-vector-set! (displaced-store vector) (checked-place 'vector-set! vector index)
                                item)
          (standard-vector-set! vector index item)))

    (define-ranged (vector->list vector) (start end (size-of vector))
      (standard-vector->list (store-of vector) (place-of vector start) (place-of vector end)))

    (define-ranged (vector-copy vector) (start end (size-of vector))
      (standard-vector-copy (store-of vector) (place-of vector start) (place-of vector end)))

    (define-ranged (vector-fill! vector item) (start end (size-of vector))
      (standard-vector-fill! (store-of vector) item (place-of vector start) (place-of vector end)))

    (define (undisplaced object) (if (displaced? object) (vector-copy object) object))

    (define (vector-append . vectors)
      (standard-apply standard-vector-append (map undisplaced vectors)))

    (define-with-port (write datum (port current-output-port)) (%write datum port undisplaced))

    (define-with-port (display datum (port current-output-port))
      (%display datum port undisplaced)))

  ;; The dialect's own definitions, which here are built on the procedures above.
  (include "equivalence.scm" "sequences.scm"))
