;; Opens each of QobiScheme's frames, and sends it the keys and clicks of a user.
(include "QobiScheme")

(define (report . items) (write items) (newline))

(define (send-event! type window detail)
  (let ((event (make-xevent)))
    (set-xevent-xany-type! event type)
    (set-xevent-xany-window! event window)
    (set-xevent-xbutton-x! event 7)
    (set-xevent-xbutton-y! event 9)
    (set-xevent-xbutton-state! event 0)
    ;; A key's code lies where a button's number does.
    (set-xevent-xbutton-button! event detail)
    (xsendevent *display* window 0 0 event)))

(define (click! window) (send-event! buttonpress window 1))

(define (type! . keys)
  (for-each (lambda (key)
              (send-event! keypress *window* (char->integer (xkeysymtokeycode *display* key))))
            keys))

(define (draw)
  (xdrawline *display* *display-pane* *thick-flipping-gc* 0 0 50 50)
  (define-region 0 0 20 20 (lambda (x y) (report 'region x y))))

(define flag? #f)

(define-application editor 300 100 2 1 2
  (lambda ()
    (define-toggle-button 0 0 "Flag" flag? (lambda () (say "toggled")))
    (define-button 1 0 "Quit" #f quit))
  (lambda ()
    (report arguments *display-pane-width* *button-width* *transcript-pane-height*)
    (type! xk_1 xk_3 xk_left xk_2 xk_return)
    (for-each click! (cons *display-pane* (reverse *buttons*))))
  (lambda () (report 'finished flag? *transcript*))
  draw
  (lambda () (report 'entered *input*)))

(define-display-pane-application canvas 80 60
  (lambda () (define-key #\1 "Quit" quit))
  (lambda () (click! *window*) (type! xk_1))
  (lambda () (report 'finished *display-pane-height*))
  draw)

(editor '(first))
(canvas '())
