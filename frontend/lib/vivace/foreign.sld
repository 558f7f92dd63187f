;; Calls to C and back. docs/foreign.md is the manual.
(define-library (vivace foreign)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (only (vivace internal numbers) + - < <=)
          (only (vivace internal numeric-vectors) array-record? array-record-store)
          (vivace internal utf8)
          (vivace internal ports))
  (export foreign-procedure pointer->procedure foreign-address foreign-errno
          foreign-callback free-callback
          pointer? null-pointer null-pointer? pointer=? pointer+ integer->pointer pointer->integer
          pointer-ref pointer-set! pointer->string pointer->bytevector size-of)
  (include "foreign/conversions.scm"
           "foreign/text.scm"
           "foreign/streams.scm"
           "foreign/pointers.scm"
           "foreign/procedures.scm"
           "foreign/callbacks.scm"))
