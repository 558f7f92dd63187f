(include "value.scm")
