//! The expander and the library system. The first argument says what the input is.
//!
//! Runs are forked where the input is opened, so the libraries that are loaded by then cost nothing.

use std::{env, process};
use vivace_frontend::source::SourceMap;
use vivace_frontend::{Dialect, Options};
use vivace_fuzz::{Files, INPUT, PROGRAM, check_errors};

fn main() {
    let (path, dialect) = match env::args().nth(1).as_deref() {
        Some("expander") => (PROGRAM, None),
        Some("libraries") => (INPUT, None),
        Some("stalin") => (PROGRAM, Some(stalin())),
        _ => panic!("the first argument is `expander`, `libraries` or `stalin`"),
    };
    let options = Options { dialect, ..Options::default() };
    // Having no imports, it loads every library before it includes the input.
    let files = Files { program: r#"(include "input.scm")"# };
    let mut sources = SourceMap::default();
    let result = vivace_frontend::expand_for_fuzzing(path.as_ref(), &options, &files, &mut sources);
    if let Err(errors) = &result {
        check_errors(errors, &sources);
    }
    // Freeing the library would take longer than the run.
    process::exit(0);
}

fn stalin() -> Dialect {
    let base = vec!["vivace", "internal", "stalin"];
    let libraries = vec![[&base[..], &["qobischeme"]].concat(), base];
    Dialect { libraries, extensions: Vec::new(), include_path: vec!["".into()], extension: "sc" }
}
