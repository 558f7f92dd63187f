;; The frame of `define-application`. From the top, it has rows of buttons, the display pane, the
;; transcript, the line that is being typed, and the status beside a message.

;;; Layout

;; From the edge of the window to the border of a pane.
(define margin 2)
;; What a pane or a button takes beyond its own size: its two borders and a margin.
(define spacing 4)
(define usual-button-width 100)

(define (height-of-lines count) (+ (* count *text-height*) 4))

(define (widest-status)
  (apply max (map (lambda (text) (xtextwidth *roman-font* text (string-length text)))
                  '("Pause" "Run" "Track" "Tyi"))))

(define (measure-panes! width height columns)
  (set! *button-width*
        (if width (- (quotient (+ width spacing) columns) spacing) usual-button-width))
  (set! *button-height* (height-of-lines 1))
  (set! *display-pane-width* (or width (- (* columns (+ usual-button-width spacing)) spacing)))
  (set! *display-pane-height* height)
  (set! *echo-pane-height* (height-of-lines 1))
  (set! *who-line-height* (height-of-lines 1))
  (set! *status-pane-width* (+ (widest-status) 4)))

;; With no lines of transcript there is still a line to type in, and with #f there is neither.
(define (open-panes! transcript-lines rows)
  (define has-transcript? (and transcript-lines (positive? transcript-lines)))
  (when has-transcript? (set! *transcript-pane-height* (height-of-lines transcript-lines)))

  (define (below top height) (+ top height spacing))
  (define display-top (+ margin (* rows (+ *button-height* spacing))))
  (define transcript-top (below display-top *display-pane-height*))
  (define echo-top
    (if has-transcript? (below transcript-top *transcript-pane-height*) transcript-top))
  (define status-top (if transcript-lines (below echo-top *echo-pane-height*) echo-top))
  (define status-room (+ *status-pane-width* spacing))

  (define (wide-pane top height events)
    (make-window *window* margin top *display-pane-width* height events))
  (define (bottom-pane left width)
    (make-window *window* left status-top width *who-line-height* text-events))

  (open-main-window! (+ margin *display-pane-width* spacing) (below status-top *who-line-height*))
  (set! *display-pane* (wide-pane display-top *display-pane-height* drawing-events))
  (set! *transcript-pane*
        (and has-transcript? (wide-pane transcript-top *transcript-pane-height* text-events)))
  (set! *echo-pane* (and transcript-lines (wide-pane echo-top *echo-pane-height* text-events)))
  (set! *status-pane* (bottom-pane margin *status-pane-width*))
  (set! *message-pane* (bottom-pane (+ margin status-room) (- *display-pane-width* status-room))))

;;; The line that is being typed

(define (clear-input!)
  (set! *input* "")
  (set! *input-position* 0))

(define (enter-input! listen)
  (set! *transcript* (cons (list 'user *input*) *transcript*))
  (listen)
  (clear-input!)
  (redraw-transcript-pane)
  (redraw-echo-pane))

(define (start-line-editor! listen)
  (set! *transcript* '())
  (clear-input!)
  (do ((code (char->integer #\space) (+ code 1))) ((> code (char->integer #\~)))
    (let ((key (integer->char code)))
      (bind-quietly! key (lambda () (echo-pane-insert-character-command key)))))
  (define-key (control #\a) "Input: go to the start" echo-pane-beginning-of-line-command)
  (define-key (control #\e) "Input: go to the end" echo-pane-end-of-line-command)
  (define-key (control #\b) "Input: go left" echo-pane-backward-char-command)
  (define-key (control #\f) "Input: go right" echo-pane-forward-char-command)
  (define-key (meta #\b) "Input: go left by a word" echo-pane-backward-word-command)
  (define-key (meta #\f) "Input: go right by a word" echo-pane-forward-word-command)
  (define-key delete "Input: erase to the left" echo-pane-backward-delete-char-command)
  (define-key (control #\d) "Input: erase to the right" echo-pane-delete-char-command)
  (define-key (meta delete) "Input: erase a word to the left" echo-pane-backward-kill-word-command)
  (define-key (meta #\d) "Input: erase a word to the right" echo-pane-kill-word-command)
  (define-key (control #\k) "Input: erase to the end" echo-pane-kill-line-command)
  (define-key return "Input: enter the line" (lambda () (enter-input! listen))))

(lambda (width height transcript-lines rows columns prepare start finish redraw listen)
  (connect!)
  (measure-panes! width height columns)
  (open-panes! transcript-lines rows)
  (reset-keys!)
  (when transcript-lines (start-line-editor! listen))
  (run-frame prepare start finish redraw))
