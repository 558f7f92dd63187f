;; stdout: started
;; stderr: error: C called a callback from another thread
;; exit: 70
(import (scheme base) (vivace foreign))

(define pthread-create
  (foreign-procedure (void* void* (function (void*) void*) void*) int "pthread_create"))
(define pthread-join (foreign-procedure (unsigned-long void*) int "pthread_join"))

(define thread (make-bytevector (size-of unsigned-long)))

(write-string "started\n")
(pthread-create thread #f (foreign-callback (void*) void* values) #f)
(pthread-join (pointer-ref unsigned-long thread) #f)
