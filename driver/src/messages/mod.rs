//! Everything that the compiler writes to standard error.

pub mod json;
pub mod progress;
mod text;
pub mod timings;

use crate::cli::MessageFormat;
use codespan_reporting::term::DisplayStyle;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::source::SourceMap;
use vivace_middle::activity::{self, Activity};

/// The failure of a compilation whose errors have been shown already.
#[derive(Debug)]
pub struct AlreadyReported;

impl fmt::Display for AlreadyReported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the program has errors")
    }
}

impl std::error::Error for AlreadyReported {}

#[derive(Clone, Copy)]
pub struct Reporter {
    format: MessageFormat,
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Self {
        Self { format }
    }

    pub fn report_panics(self, backtrace: fn() -> Backtrace) {
        panic::set_hook(Box::new(move |panic| self.error(&internal_error(panic, backtrace()))));
    }

    pub fn diagnostics(self, diagnostics: &[Diagnostic], sources: &SourceMap) {
        for diagnostic in diagnostics {
            print(&match self.format {
                MessageFormat::Human => text::render(diagnostic, sources, DisplayStyle::Rich),
                MessageFormat::Short => text::render(diagnostic, sources, DisplayStyle::Short),
                MessageFormat::Json => json::render(diagnostic, sources),
            });
        }
    }

    /// Reports a fault that has no place in the source.
    pub fn error(self, error: &anyhow::Error) {
        if !error.is::<AlreadyReported>() {
            let diagnostic = Diagnostic::error(None, format!("{error:#}"));
            self.diagnostics(&[diagnostic], &SourceMap::default());
        }
    }
}

/// Colours are dropped unless standard error is a terminal that wants them.
pub fn print(text: &str) {
    // When standard error fails there is nowhere left to say so.
    anstream::AutoStream::auto(io::stderr()).write_all(text.as_bytes()).ok();
}

fn internal_error(panic: &PanicHookInfo, backtrace: Backtrace) -> anyhow::Error {
    let cause = panic.payload_as_str().unwrap_or("unknown cause");
    let place = panic.location().map(|place| format!(" ({place})")).unwrap_or_default();
    let Activity { pass, procedure } = activity::current();
    let pass = pass.map(|pass| format!(" in the pass `{pass}`")).unwrap_or_default();
    let procedure = procedure.map(|name| format!(", compiling `{name}`")).unwrap_or_default();
    let mut message = format!("internal compiler error{pass}{procedure}: {cause}{place}\n");
    message += "This is a bug in Vivace. Please report it, with the program that caused it.";
    if backtrace.status() == BacktraceStatus::Captured {
        message += &format!("\n{backtrace}");
    }
    anyhow::Error::msg(message)
}
