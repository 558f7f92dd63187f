;; SRFI 131: a subtype has its ancestors' fields and satisfies their predicates.
;; flags: -I ../numbers
;; stdout: failures: 0
(define-library (shapes)
  (import (scheme base))
  (export <shape> make-shape shape? shape-name rename-shape! names)
  (begin
    (define-record-type <shape> (make-shape name) shape? (name shape-name rename-shape!))
    ;; Expanded before any subtype exists.
    (define (names shapes) (map (lambda (x) (and (shape? x) (shape-name x))) shapes))))

(import (scheme base) (scheme eval) (srfi 131) (shapes) (examples))

(define-record-type (<box> <shape>) (make-box width name) box? (width box-width))
(define-record-type (<cube> <box>) make-cube cube? (depth cube-depth))
(define-record-type (<alias> <shape>) (make-alias name) #f (name alias-name))

(define plain (make-shape 'plain))
(define box (make-box 2 'box))
(define cube (make-cube 'cube 3 4))

(examples names ((,plain ,box ,cube 7) => (plain box cube #f)))
(examples box? (,plain => #f) (,box => #t) (,cube => #t) (,(make-alias 'a) => #f))
(examples box-width (,box => 2) (,cube => 3) (,plain raises) (7 raises))
(examples cube-depth (,cube => 4) (,box raises))

(define (renamed shape)
  (rename-shape! shape 'new)
  (shape-name shape))
(examples renamed (,cube => new) (,plain => new) (7 raises))

;; A field hides an inherited field of the same name.
(let ((alias (make-alias 'own)))
  (rename-shape! alias 'inherited)
  (examples alias-name (,alias => own))
  (examples shape-name (,alias => inherited)))

;; Each evaluation makes new types, related only to one another and to their ancestors.
(define (with-local-types receive)
  (define-record-type (<node> <shape>) #f node? (key node-key))
  (define-record-type (<leaf> <node>) make-leaf #f (value leaf-value))
  (receive (make-leaf 'leaf 1 2) node? node-key leaf-value))

(with-local-types
 (lambda (leaf node? node-key leaf-value)
   (let ((stranger (with-local-types (lambda (leaf . procedures) leaf))))
     (examples shape-name (,leaf => leaf) (,stranger => leaf))
     (examples node? (,leaf => #t) (,stranger => #f))
     (examples node-key (,leaf => 1) (,stranger raises))
     (examples leaf-value (,leaf => 2) (,stranger raises)))))

(define (evaluate form) (eval form (environment '(scheme base))))
(examples evaluate
  ((let ()
     (define-record-type a (make-a x) a? (x a-x set-a-x!))
     (define-record-type (b a) (make-b y x) b? (y b-y))
     (define-record-type (c b) make-c c? (x c-x))
     (let ((low (make-c 1 2 3)))
       (set-a-x! low 4)
       (list (a-x low) (b-y low) (c-x low) (a? low) (b? (make-a 1)) (a-x (make-b 5 6)))))
   => (4 2 3 #t #f 6))
  ((let () (define-record-type (b car) make-b b?) 1) raises))

(finish)
