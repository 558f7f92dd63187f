//! Remarks: what the compiler decided about the user's code, and why.
//!
//! A pass records a decision with `Context::remark`. What is left to pay for at run time is read
//! from the final MIR instead, so that it is true whatever the passes in between have done.

mod label;
mod ranges;

pub use label::{Kind, Label};
pub(crate) use ranges::{Interval, Ranges};

use std::borrow::Cow;
use vivace_frontend::source::{Origin, Span};

#[derive(Clone, Debug)]
pub struct Remark {
    pub label: Label,
    pub outcome: Outcome,
    pub origin: Origin,
    /// Starts with `llvm.` for the code generator's own remarks.
    pub pass: Cow<'static, str>,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    Done,
    /// Something that costs time stays, and other source code could do without it.
    Missed,
    Info,
}

/// The words of a remark. Each part starts in lower case and has no full stop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    pub message: String,
    /// A change to the source that removes the cost.
    pub help: Option<String>,
    /// From the root cause toward the site.
    pub causes: Vec<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    pub span: Span,
    pub message: String,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Missed => "missed",
            Self::Info => "info",
        }
    }
}

impl Note {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Takes what `SourceMap::user_span` gives, so a cause that lies in the library is left out.
    pub fn cause(mut self, span: Option<Span>, message: impl Into<String>) -> Self {
        self.causes.extend(span.map(|span| Cause { span, message: message.into() }));
        self
    }
}

impl From<String> for Note {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for Note {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}
