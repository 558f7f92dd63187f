;; Making room for characters of either width, and storing them.

;;; Storage

(define (narrow-char? char) (%fx< (char->integer char) 256))

(define (fits-narrow? string start end)
  (or (%string-narrow? string)
      (%c-call "vv_string_fits_narrow" (object int int) bool string start end)))

;; The caller stores every character.
(define (blank-string count narrow?)
  (let ((result (%make-string count)))
    (unless narrow?
      (%string-widen! result (%make-bytevector (%fx* count 4))))
    result))

;; A shape, as C describes a string, is its length, negated if it is wide.
(define (shaped-string shape)
  (if (%fx< shape 0) (blank-string (%fx- 0 shape) #f) (%make-string shape)))

(define (widen! string)
  (%never-inline)
  (let ((codes (%make-bytevector (%fx* (string-length string) 4))))
    (for-each-index (string-length string)
                    (lambda (index)
                      (%bytes-u32-set! codes (%fx* index 4)
                                       (char->integer (string-ref string index)))))
    (%string-widen! string codes)))

(define-syntax make-fit!
  (syntax-rules ()
    ((_ string fits-narrow?)
     (when (and (not fits-narrow?) (%string-narrow? string))
       (%cold)
       (widen! string)))))

;; The ranges are valid and may overlap, and the characters fit the width of `to`.
(define (move-characters! to at from start count)
  (%c-call "vv_string_move" (object int object int int) void to at from start count))

(define (fill-characters! string start end char)
  (%c-call "vv_string_fill" (object int int int) void string start end (char->integer char)))

(define (copy-range string start end)
  (let* ((count (%fx- end start))
         (result (blank-string count (fits-narrow? string start end))))
    (move-characters! result 0 string start count)
    result))

;;; Mutation

(define-inline (string-set! string index char)
  (unless (and (char? char) (%fx< (char->integer char) 256))
    (%cold)
    (check-string 'string-set! string)
    (check-char 'string-set! char)
    (make-fit! string #f))
  (%string-set! string index char))

(define-ranged (string-fill! string char) (start end (string-size string))
  (check-char 'string-fill! char)
  (%changes-string)
  (make-fit! string (narrow-char? char))
  (fill-characters! string start end char))

(define (copy-into! to at from start end)
  (check-room 'string-copy! at (%fx- end start) (string-size 'string-copy! to))
  (make-fit! to (fits-narrow? from start end))
  (move-characters! to at from start (%fx- end start)))

(define-ranged (string-copy! to at from) (start end (string-size from))
  (%changes-string)
  (copy-into! to at from start end))
