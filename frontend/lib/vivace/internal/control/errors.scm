;; Error objects, and the procedures by which the library and failed checks raise them.

(define-record-type error-object
  (make-error-object kind message irritants site)
  error-object?
  (kind error-object-kind)
  (message error-object-message)
  (irritants error-object-irritants)
  (site error-object-site))

(define (read-error? object)
  (and (error-object? object) (eq? (error-object-kind object) 'read)))

(define (file-error? object)
  (and (error-object? object) (eq? (error-object-kind object) 'file)))

(define (raise-new kind message irritants)
  (%never-inline)
  (let ((site (%current-site)))
    (raise-at site (make-error-object kind message irritants site))))

(define (fail site message irritants)
  (%never-inline)
  (raise-at site (make-error-object 'error message irritants site)))

(define (error message . irritants)
  (%never-inline)
  (raise-new 'error message irritants))

(define (raise-error who message . irritants)
  (%never-inline)
  (raise-new 'error (attributed who message) irritants))

(define (raise-file-error who message . irritants)
  (%never-inline)
  (raise-new 'file (attributed who message) irritants))

(define (raise-read-error who message . irritants)
  (%never-inline)
  (raise-new 'read (attributed who message) irritants))

(define (wrong-argument who expected value)
  (%never-inline)
  (%reports-type-error)
  (raise-error who (join "expected " (join expected ", got")) value))

(define (out-of-range who value)
  (%never-inline)
  (%reports-range-error)
  (raise-error who "argument out of range:" value))

(define (attributed who message)
  (join (%symbol->string who) (join ": " message)))

;; The string library is built on this one. The library's own messages are always narrow.
(define (join left right)
  (%never-inline)
  (let* ((split (string-length left))
         (joined (%make-string (%fx+ split (string-length right)))))
    (do ((i 0 (%fx+ i 1)))
        ((%fx= i (string-length joined)) joined)
      (%string-set! joined i (if (%fx< i split)
                                 (string-ref left i)
                                 (string-ref right (%fx- i split)))))))
