;; The system interface of R7RS 6.14, and the report of an uncaught exception.
(define-library (vivace internal system)
  (export command-line exit emergency-exit get-environment-variable get-environment-variables
          current-second current-jiffy jiffies-per-second features report-uncaught)
  (import (vivace internal syntax)
          (vivace internal control)
          (vivace internal arguments)
          (vivace internal strings)
          (vivace internal numbers)
          (vivace internal ports)
          (vivace internal write))
  (include "system/process.scm" "system/report.scm"))
