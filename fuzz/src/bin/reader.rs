//! The compile-time reader, from bytes to forms.

use vivace_frontend::source::SourceMap;
use vivace_fuzz::{Files, INPUT, check_errors, for_each_input};

fn main() {
    let files = Files { program: "" };
    for_each_input(|| {
        let mut sources = SourceMap::default();
        if let Err(errors) = vivace_frontend::check_syntax(INPUT.as_ref(), &files, &mut sources) {
            check_errors(&errors, &sources);
        }
    });
}
