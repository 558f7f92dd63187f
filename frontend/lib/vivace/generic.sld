(define-library (vivace generic)
  (import (vivace primitives))
  (export define-generic define-method next-method
          <any> <number> <integer> <flonum> <string> <symbol> <char> <pair> <null> <vector>
          <procedure>))
