;; `equal?` and `boolean=?`.
;;
;; `equal?` alternates between long stretches of plain recursion and short careful ones, as Adams
;; and Dybvig proposed. A careful step merges the classes of its two nodes, and skips them if they
;; were in one class already: if they differ, the comparison that merged them will find out. A
;; careful stretch ends only after a run of real merges, of which there are fewer than nodes, so
;; the work is linear in the size of the graphs. Most data never reaches a careful stretch.
(define-library (vivace internal equivalence)
  (import (vivace internal syntax)
          (vivace internal arguments)
          (vivace internal numeric-vectors)
          (vivace internal table))
  (export equal? boolean=? equal-only-to-itself? equal-objects? same-characters?)
  (begin
    (define-syntax check-boolean
      (syntax-rules ()
        ((_ who value) (check-argument who boolean? "a boolean" value))))

    (define-comparison (boolean=? a b) check-boolean (eq? a b))

    ;; True of the commonest objects for which `equal?` is `eq?`.
    (define-syntax equal-only-to-itself?
      (syntax-rules ()
        ((_ value) (or (%fixnum? value) (symbol? value) (char? value) (null? value)))))

    (define (equal? a b)
      (or (eq? a b)
          (and (not (equal-only-to-itself? a)) (equal-objects? a b))))

    (define (equal-objects? a b)
      (cond ((pair? a) (and (pair? b) (equal-graphs? a b)))
            ((vector? a) (and (vector? b) (equal-graphs? a b)))
            ((array-record? a) (and (array-record? b) (equal-graphs? a b)))
            (else (equal-leaves? a b))))

    (define (same-characters? a b)
      (and (%fx= (string-length a) (string-length b))
           (%c-call "vv_string_equal" (object object) bool a b)))

    (define (equal-leaves? a b)
      (cond ((string? a) (and (string? b) (same-characters? a b)))
            ((bytevector? a)
             (and (bytevector? b)
                  (%fx= (bytevector-length a) (bytevector-length b))
                  (%c-call "vv_bytes_equal" (bytes bytes int) bool a b (bytevector-length a))))
            (else (eqv? a b))))

    ;; ---- The walk ----
    ;;
    ;; It passes along its fuel, one unit a node. With more than `careful-steps` left it is in a
    ;; plain stretch. Each procedure returns the fuel that remains, or `unequal`.

    (define careful-steps 12)
    (define plain-steps 4096)
    (define first-plain-steps 100000)   ; Large data is far commoner than cyclic data.
    (define unequal -1)

    ;; Maps a node to another of its class, and is made on first need. No other code runs during
    ;; a comparison, so one variable serves all of them.
    (define parents #f)

    (define (equal-graphs? a b)
      (let ((fuel (compare a b first-plain-steps)))
        (set! parents #f)
        (not (%fx= fuel unequal))))

    (define-syntax compare-parts
      (syntax-rules ()
        ((_ left right fuel)
         (let ((a left) (b right))
           (if (eq? a b) fuel (compare a b fuel))))))

    ;; Runs `body` with `fuel` reduced by `cost`, unless the nodes need no visit.
    (define-syntax visit
      (syntax-rules ()
        ((_ (a b fuel cost) body)
         (let ((fuel (if (%fx< (%fx+ careful-steps cost) fuel)
                         (%fx- fuel cost)
                         (begin (%cold) (step-carefully a b fuel)))))
           (if (%fx= fuel 0) careful-steps body)))))

    ;; Recurses only where both the cars and the cdrs need a visit.
    (define-syntax compare-pairs
      (syntax-rules ()
        ((_ a b fuel)
         (if (eq? (cdr a) (cdr b))
             (compare-parts (car a) (car b) fuel)
             (let ((left (compare-parts (car a) (car b) fuel)))
               (if (%fx= left unequal) unequal (compare (cdr a) (cdr b) left)))))))

    (define (compare a b fuel)
      (cond ((pair? a)
             (if (pair? b)
                 (visit (a b fuel 1) (compare-pairs a b fuel))
                 unequal))
            ((vector? a)
             (if (and (vector? b) (%fx= (vector-length a) (vector-length b)))
                 (visit (a b fuel (vector-length a)) (compare-elements a b fuel))
                 unequal))
            ((array-record? a)
             (if (same-array-form? a b)
                 (compare (array-record-store a) (array-record-store b) fuel)
                 unequal))
            ((equal-leaves? a b) fuel)
            (else unequal)))

    (define (compare-elements a b fuel)
      (let loop ((index 0) (fuel fuel))
        (if (or (%fx= index (vector-length a)) (%fx= fuel unequal))
            fuel
            (loop (%fx+ index 1) (compare-parts (vector-ref a index) (vector-ref b index) fuel)))))

    ;; The fuel for the parts of two nodes, or 0 if the nodes are in one class already. Plain
    ;; stretches vary in length, so that they cannot fall into step with a cycle.
    (define (step-carefully a b fuel)
      (cond ((not (merge-classes! a b)) 0)
            ((%fx< careful-steps fuel) careful-steps)
            ((%fx< 1 fuel) (%fx- fuel 1))
            (else (let ((noise (%fx*/wrapping (table-count parents) 40503)))
                    (%fx+ plain-steps (%fxand noise (%fx- plain-steps 1)))))))

    ;; ---- Union-find ----

    ;; The node that stands for the class of `node`. The path to it is shortened on the way.
    (define (class-root node)
      (let ((position (table-find-identical parents node)))
        (if position
            (let ((root (class-root (table-value parents position))))
              (set-table-value! parents position root)
              root)
            node)))

    ;; Puts two nodes in one class, and returns whether they were apart.
    (define (merge-classes! a b)
      (unless parents (set! parents (make-table)))
      (let ((root-a (class-root a)) (root-b (class-root b)))
        (and (not (eq? root-a root-b))
             (begin (table-add-identical! parents root-a root-b) #t))))))
