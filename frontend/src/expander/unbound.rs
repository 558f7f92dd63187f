//! Says what to do about an unbound name.

use super::Expander;
use crate::diagnostic::did_you_mean;
use crate::environment::{Provenance, Scope};
use crate::syntax::Identifier;

/// Names that people bring from other Schemes and other languages, and what R7RS has instead.
const HABITS: &[(&[&str], &str)] = &[
    (&["true", "false"], "the booleans are `#t` and `#f`"),
    (&["nil", "null", "empty"], "the empty list is `'()`"),
    (&["1+", "add1"], "write `(+ n 1)`"),
    (&["1-", "-1+", "sub1"], "write `(- n 1)`"),
    (&["λ"], "write `lambda`"),
    (&["defun"], "write (define (name parameter ...) body ...)"),
    (&["defmacro", "define-macro", "syntax-case"], "macros are written with `syntax-rules`"),
    (&["defstruct", "define-struct", "struct"], "records are defined with `define-record-type`"),
    (&["require", "use", "use-modules"], "name libraries at the start: (import (scheme base) ...)"),
    (&["import"], "`import` belongs at the start of the program"),
    (&["displayln", "print", "printf", "println"], "use `display` and `newline`"),
    (&["random"], "use `random-integer` or `random-real`, from (srfi 27)"),
    (&["runtime", "real-time"], "use `current-jiffy` or `current-second`, from (scheme time)"),
    (&["return"], "a procedure returns the value of its last expression"),
    (&["//"], "a comment starts with `;`"),
];

/// Characters that are legal in a name, but more often come from a word processor or a web page.
const STRAYS: &[(&[char], &str)] = &[
    (&['“', '”', '„'], "a string needs straight quotes: \""),
    (&['‘', '’'], "a quotation needs a straight apostrophe: '"),
    (&['−', '–', '—', '‑'], "it holds a typographic dash: write `-`"),
    (&['\u{ad}', '\u{200b}', '\u{200e}', '\u{2060}'], "it holds an invisible character: retype it"),
    (&[','], "a comma is not a separator: use white space alone"),
];

impl Expander<'_> {
    pub(super) fn help_for_unbound(&mut self, name: &Identifier, scope: Scope) -> Option<String> {
        let spelling = &*name.name;
        if let Some(library) = self.standard_library_exporting(spelling) {
            let caveat = match self.imports_nothing(scope) {
                true => ", and then (scheme base) and the other libraries that the program uses",
                false => "",
            };
            return Some(format!("it is in {library}: add (import {library}){caveat}"));
        }
        let habit = HABITS.iter().find(|(names, _)| names.contains(&spelling)).map(|it| it.1);
        let stray = STRAYS.iter().find(|(marks, _)| spelling.contains(*marks)).map(|it| it.1);
        let known = habit.or(stray).map(String::from);
        known.or_else(|| did_you_mean(spelling, self.environment.visible_names(name, scope)))
    }

    /// Such a program loses the standard names with its first `import`.
    fn imports_nothing(&self, scope: Scope) -> bool {
        let define = self.environment.entry(&Identifier::plain("define"), scope);
        define.is_some_and(|it| it.provenance == Provenance::Implicit) && !self.is_in_dialect()
    }
}
