;; What both of QobiScheme's frames do. This is code of the program: see application.scm.

;;; The connection and the fonts

(define (connect!)
  (set! *display* (xopendisplay *display-name*))
  (when (zero? *display*)
    (panic (string-append "cannot open the X display \"" (xdisplayname *display-name*) "\"")))
  (set! *screen* (xdefaultscreen *display*))
  (set! *root-window* (xrootwindow *display* *screen*))
  (set! *black-pixel* (xblackpixel *display* *screen*))
  (set! *white-pixel* (xwhitepixel *display* *screen*))
  (load-fonts!))

(define (load-font name)
  (let ((font (xloadqueryfont *display* name)))
    (when (zero? font) (panic (string-append "the X server has no font named " name)))
    font))

(define (load-fonts!)
  (set! *roman-font* (load-font *roman-font-name*))
  (set! *bold-font* (load-font *bold-font-name*))
  (set! *roman-baseline* (xfontstruct-descent *roman-font*))
  (set! *bold-baseline* (xfontstruct-descent *bold-font*))
  (set! *text-baseline* (max *roman-baseline* *bold-baseline*))
  (let ((roman-ascent (xfontstruct-ascent *roman-font*))
        (bold-ascent (xfontstruct-ascent *bold-font*)))
    (set! *roman-height* (+ roman-ascent *roman-baseline*))
    (set! *bold-height* (+ bold-ascent *bold-baseline*))
    (set! *text-height* (+ (max roman-ascent bold-ascent) *text-baseline*))))

;;; Windows

(define text-events (bitwise-or exposuremask keypressmask))

(define drawing-events
  (bitwise-or text-events pointermotionmask buttonpressmask buttonreleasemask))

(define (make-window parent left top width height events)
  (let ((window (xcreatesimplewindow *display* parent left top width height 1
                                     *black-pixel* *white-pixel*)))
    (xselectinput *display* window events)
    window))

(define (open-main-window! width height)
  (set! *window* (make-window *root-window* *window-position-x* *window-position-y* width height
                              drawing-events))
  (xstorename *display* *window* *program*)
  (xseticonname *display* *window* *program*)
  (ask-for-keyboard!)
  (fix-geometry! width height)
  (make-pens!)
  (set! *window-methods* '())
  (set! *buttons* '())
  (set! *abort-button* #f))

(define (ask-for-keyboard!)
  (let ((hints (make-xwmhints)))
    (set-xwmhints-flags! hints inputhint)
    (set-xwmhints-input! hints 1)
    (xsetwmhints *display* *window* hints)
    (free-xwmhints hints)))

(define (fix-geometry! width height)
  (let ((hints (make-xsizehints))
        (position-flags (if *window-position?* (bitwise-or usposition pposition) 0)))
    (set-xsizehints-flags! hints (bitwise-or pminsize pmaxsize position-flags))
    (set-xsizehints-x! hints *window-position-x*)
    (set-xsizehints-y! hints *window-position-y*)
    (set-xsizehints-min_width! hints width)
    (set-xsizehints-min_height! hints height)
    (set-xsizehints-max_width! hints width)
    (set-xsizehints-max_height! hints height)
    (xsetwmnormalhints *display* *window* hints)
    (free-xsizehints hints)))

;;; Graphics contexts

(define pens '())

(define (make-pen thickness style)
  (let ((pen (xcreategc *display* *window* 0 (integer->pointer 0))))
    (xsetforeground *display* pen *black-pixel*)
    (xsetbackground *display* pen *white-pixel*)
    (xsetlineattributes *display* pen thickness style capround joinround)
    (set! pens (cons pen pens))
    pen))

(define (make-text-pen font)
  (let ((pen (make-pen 0 linesolid)))
    (xsetfont *display* pen (xfontstruct-fid font))
    pen))

;; What such a pen draws twice is gone.
(define (flipping! pen)
  (xsetfunction *display* pen gxxor)
  (xsetforeground *display* pen *white-pixel*)
  (xsetbackground *display* pen *black-pixel*)
  pen)

(define (make-pens!)
  (set! *color-gc* (make-pen 0 linesolid))
  (set! *thin-gc* (make-pen 0 linesolid))
  (set! *medium-gc* (make-pen 2 linesolid))
  (set! *thick-gc* (make-pen 5 linesolid))
  (set! *dashed-gc* (make-pen 0 lineonoffdash))
  (set! *roman-gc* (make-text-pen *roman-font*))
  (set! *bold-gc* (make-text-pen *bold-font*))
  (set! *thin-flipping-gc* (flipping! (make-pen 0 linesolid)))
  (set! *medium-flipping-gc* (flipping! (make-pen 2 linesolid)))
  (set! *thick-flipping-gc* (flipping! (make-pen 5 linesolid)))
  (set! *dashed-flipping-gc* (flipping! (make-pen 0 lineonoffdash)))
  (set! *bold-flipping-gc* (flipping! (make-text-pen *bold-font*))))

;;; Keys

;; Binds a key that the help page does not list.
(define (bind-quietly! key command) (vector-set! *comtab* (char->integer key) command))

;; `define-key` writes to `*comtab*`, so the keys of the help page pass through there.
(define (reset-keys!)
  (set! *help* '())
  (set! *abort-key* #f)
  (set! *comtab* (make-vector 256 #f))
  (bind-quietly! (control #\h) help-command)
  (define-key (control #\n) "Help: next line" help-scroll-down-line-command)
  (define-key (control #\p) "Help: previous line" help-scroll-up-line-command)
  (define-key (control #\v) "Help: next page" help-scroll-down-page-command)
  (define-key (meta #\v) "Help: previous page" help-scroll-up-page-command)
  (define-key (meta #\<) "Help: first page" help-scroll-beginning-command)
  (define-key (meta #\>) "Help: last page" help-scroll-end-command)
  (set! *help-comtab* *comtab*)
  (set! *comtab* (make-vector 256 #f)))

;;; Running

(define (run-frame prepare start finish redraw)
  (set! *post-initialize-procedure* start)
  (set! *redraw-procedure* redraw)
  (set! *clear-display-pane?* #t)
  (set! *help?* #f)
  (set! *pause?* #f)
  (set! *prefix* '())
  (set! *message* "")
  (set! *status* "Tyi")
  (prepare)
  (set-window-method! *display-pane* 'buttonpress region-handler)
  (for-each (lambda (pane redraw) (when pane (set-window-method! pane 'expose redraw)))
            (list *display-pane* *transcript-pane* *echo-pane* *status-pane* *message-pane*)
            (list redraw-display-pane redraw-transcript-pane redraw-echo-pane redraw-status-pane
                  redraw-message-pane))
  (set! kill-application (lambda () (close-frame! finish)))
  (xmapsubwindows *display* *window*)
  (xmapraised *display* *window*)
  (process-events)
  (kill-application))

;; Closing the connection also frees all that the server holds for it.
(define (close-frame! finish)
  (set! kill-application (lambda () #t))
  (finish)
  (when *display*
    (for-each (lambda (pen) (xfreegc *display* pen)) pens)
    (xfreefont *display* *roman-font*)
    (xfreefont *display* *bold-font*)
    (xclosedisplay *display*)
    (set! *display* #f))
  #t)
