//! Lists the errors in the standard library, including those in definitions that nothing uses.

use std::process::ExitCode;
use vivace_frontend::source::SourceMap;

fn main() -> ExitCode {
    let mut sources = SourceMap::default();
    let errors = vivace_frontend::check_standard_library(&mut sources);
    for error in &errors {
        if let Some(span) = error.span {
            let file = &sources.files[span.file];
            let position = file.position(span.start);
            print!("{}:{}:{}: ", file.name, position.line, position.column);
        }
        match &error.help {
            Some(help) => println!("{} ({help})", error.message),
            None => println!("{}", error.message),
        }
    }
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
