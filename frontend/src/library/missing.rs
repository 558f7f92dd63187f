//! The errors for a program or a library that cannot be found, with what was probably meant.

use super::cannot_read;
use super::name::LibraryName;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::expander::Expander;
use crate::loader::Location;
use crate::syntax::Syntax;
use std::io;

/// The first word of the names that other systems give their standard libraries.
const OTHER_SYSTEMS: [&str; 8] =
    ["chezscheme", "chibi", "chicken", "gambit", "guile", "ice-9", "racket", "rnrs"];

impl Expander<'_> {
    pub(super) fn unreadable_program(&self, location: &Location, error: &io::Error) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(None, cannot_read(location, error));
        let source = Location { path: location.path.with_extension("scm"), is_builtin: false };
        if self.loader.open(&source).is_ok() {
            diagnostic.help = Some(format!("did you mean {}?", source.path.display()));
        }
        diagnostic
    }

    pub(super) fn missing_library(&self, name: &LibraryName, form: &Syntax) -> Box<Diagnostic> {
        self.error(form, format!("cannot find the library {name}")).with_help(help(name)).into()
    }
}

fn help(name: &LibraryName) -> String {
    let provide =
        format!("put {} beside the program, or name its folder with -I", name.path().display());
    let parts: Vec<_> = name.parts().iter().map(String::as_str).collect();
    match parts[..] {
        ["scheme"] => "R7RS has several libraries, such as (scheme base) and (scheme write)".into(),
        ["scheme" | "vivace", ..] => {
            let known: Vec<_> = LibraryName::public().map(|it| it.to_string()).collect();
            did_you_mean(&name.to_string(), known.iter().map(String::as_str)).unwrap_or(provide)
        }
        ["srfi", number, ..] if number.starts_with(':') => {
            format!("in R7RS the name is (srfi {})", &number[1..])
        }
        ["srfi", ..] => format!("Vivace does not come with this SRFI: {provide}"),
        [system, ..] if OTHER_SYSTEMS.contains(&system) => {
            format!("it belongs to another system: use R7RS's, such as (scheme base), or {provide}")
        }
        _ => provide,
    }
}
