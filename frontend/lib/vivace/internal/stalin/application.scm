;; QobiScheme's window frames. Each form defines a procedure that opens a window, and handles its
;; events until the user quits.
;;
;; A frame is made of a hundred variables and procedures of QobiScheme and of its bindings for Xlib.
;; So its code is included in the program, where each name has the program's meaning.

(define-syntax define-application
  (syntax-rules ()
    ((_ name width height transcript-lines rows columns prepare start finish redraw)
     (define-application name width height transcript-lines rows columns prepare start finish redraw
       (lambda () #f)))
    ((_ name width height transcript-lines rows columns prepare start finish redraw listen)
     (define (name (%name "arguments"))
       ((let () (include "application/frame.sc" "application/panes.sc"))
        width height transcript-lines rows columns prepare start finish redraw listen)))))

(define-syntax define-display-pane-application
  (syntax-rules ()
    ((_ name width height prepare start finish redraw)
     (define (name (%name "arguments"))
       ((let () (include "application/frame.sc" "application/single-pane.sc"))
        width height prepare start finish redraw)))))
