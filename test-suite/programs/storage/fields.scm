;; Small fields are packed, and a record that only its parent refers to lies inside it.
;; stdin: 3
;; stdout: ((#t #f #\λ spades 2 (1 2)) (#f #t #\a hearts 0 (3)) (#f #t #\x clubs 2 (1 2)))
;; stdout: (#<card> #t #f)
;; stdout: (7.5 (3) 9.0 #t)
;; mir: deal has room-for 32
;; mir: launch lacks make record position
;; mir: share has make record colour
(import (scheme base) (scheme read) (scheme write) (only (vivace primitives) %never-inline))

(define-syntax define-apart
  (syntax-rules ()
    ((_ head body ...) (define head (%never-inline) body ...))))

(define n (read))

(define-record-type card
  (make-card shown? marked? letter suit rank history)
  card?
  (shown? shown? set-shown!)
  (marked? marked? set-marked!)
  (letter letter set-letter!)
  (suit suit set-suit!)
  (rank rank)
  (history history))

(define-apart (deal shown? letter suit high? history)
  (make-card shown? (not shown?) letter suit (if high? 2 0) history))

(define-apart (describe card)
  (list (shown? card) (marked? card) (letter card) (suit card) (rank card) (history card)))

(define cards
  (list (deal #t #\λ 'spades (odd? n) (list 1 2)) (deal #f #\a 'hearts (even? n) (list n))))

(define before (map describe cards))
(let ((card (car cards)))
  (set-shown! card #f)
  (set-marked! card (odd? n))
  (set-letter! card #\x)
  (set-suit! card (if (odd? n) 'clubs (suit (cadr cards)))))
(write (append before (list (describe (car cards)))))
(newline)
(write (list (car cards) (equal? cards (list-copy cards)) (equal? (car cards) (cadr cards))))
(newline)

(define-record-type position (make-position x y trail) position? (x x) (y y) (trail trail))
(define-record-type ship (make-ship name at) ship? (name name) (at at set-at!))

(define-apart (launch name i) (make-ship name (make-position (inexact i) 0.5 (list i))))

(define-apart (move! ship)
  (let ((old (at ship)))
    (set-at! ship (make-position (* 2.0 (x old)) (+ (y old) 1.0) (trail old)))
    ;; The old position keeps its values.
    (x old)))

;; One that is compared keeps its identity.
(define-record-type colour (make-colour red green) colour? (red red) (green green))
(define-record-type flag (make-flag colour) flag? (colour colour))
(define-apart (share n) (make-flag (make-colour n n)))

(define fleet (map launch '("a" "b") (list 1 n)))
(define flags (map share (list n n)))
(let* ((ship (cadr fleet)) (earlier (move! ship)))
  (write (list (+ (x (at ship)) (y (at ship)))
               (trail (at ship))
               (* earlier 3)
               (and (eq? (colour (car flags)) (colour (car flags)))
                    (not (eq? (colour (car flags)) (colour (cadr flags))))))))
(newline)
