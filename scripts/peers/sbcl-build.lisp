;;; sbcl --script sbcl-build.lisp SOURCE EXECUTABLE: saves an executable that calls SOURCE's `main`.

(destructuring-bind (source executable) (rest sb-ext:*posix-argv*)
  (load (compile-file source :output-file (concatenate 'string executable ".fasl")))
  (sb-ext:save-lisp-and-die executable :executable t :toplevel 'main))
