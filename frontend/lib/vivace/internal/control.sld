(define-library (vivace internal control)
  (import (vivace internal syntax))
  (export apply values call-with-values let-values let*-values define-values
          call-with-current-continuation (rename call-with-current-continuation call/cc)
          dynamic-wind unwind-all!
          make-parameter parameterize
          raise raise-continuable with-exception-handler guard
          error error-object? error-object-message error-object-irritants read-error? file-error?
          wrong-argument out-of-range raise-error raise-file-error raise-read-error
          delay delay-force make-promise force promise?
          accept-callbacks! callback-depth
          run-program restart run-callback save-frame capture continuation-to fail)
  (include "control/values.scm"
           "control/continuations.scm"
           "control/callbacks.scm"
           "control/exceptions.scm"
           "control/errors.scm"
           "control/parameters.scm"
           "control/promises.scm"))
