//! Diagnostics for people: with source lines, or one line each.

use codespan_reporting::diagnostic::{self as codespan, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, Config, DisplayStyle, termcolor};
use std::ops::Range;
use vivace_frontend::diagnostic::{Diagnostic, Severity};
use vivace_frontend::source::{FileId, SourceMap, Span};

/// In bytes. A generated file may be a single line.
const LONGEST_QUOTED_LINE: usize = 2000;

/// The result is coloured with ANSI escapes.
pub fn render(diagnostic: &Diagnostic, sources: &SourceMap, display_style: DisplayStyle) -> String {
    let mut spans =
        diagnostic.span.into_iter().chain(diagnostic.related.iter().map(|&(span, _)| span));
    let is_too_long = spans.any(|span| line_bytes(span, sources) > LONGEST_QUOTED_LINE);
    let display_style = match display_style {
        DisplayStyle::Rich if is_too_long => DisplayStyle::Medium,
        style => style,
    };
    let config = Config { display_style, ..Config::default() };
    let mut text = termcolor::Buffer::ansi();
    term::emit_to_write_style(&mut text, &config, &Sources(sources), &convert(diagnostic))
        .expect("every span lies within its file");
    String::from_utf8_lossy(text.as_slice()).into_owned()
}

/// The length of the line on which a span starts.
fn line_bytes(span: Span, sources: &SourceMap) -> usize {
    let files = Sources(sources);
    let line = files.line_index(span.file, span.start as usize);
    line.and_then(|line| files.line_range(span.file, line)).map_or(0, |range| range.len())
}

fn convert(diagnostic: &Diagnostic) -> codespan::Diagnostic<FileId> {
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    let label = |style, at: Span| Label::new(style, at.file, at.start as usize..at.end as usize);
    let primary = diagnostic.span.map(|span| label(LabelStyle::Primary, span));
    let related = diagnostic
        .related
        .iter()
        .map(|(span, message)| label(LabelStyle::Secondary, *span).with_message(message));
    codespan::Diagnostic::new(severity)
        .with_message(&diagnostic.message)
        .with_labels_iter(primary.into_iter().chain(related))
        .with_notes_iter(diagnostic.help.iter().map(|help| format!("help: {help}")))
}

struct Sources<'a>(&'a SourceMap);

impl<'a> Files<'a> for Sources<'a> {
    type FileId = FileId;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: FileId) -> Result<&'a str, Error> {
        Ok(&self.0.files[id].name)
    }

    fn source(&'a self, id: FileId) -> Result<&'a str, Error> {
        Ok(&self.0.files[id].text)
    }

    fn line_index(&'a self, id: FileId, offset: usize) -> Result<usize, Error> {
        Ok(self.0.files[id].line_starts().partition_point(|&start| start as usize <= offset) - 1)
    }

    fn line_range(&'a self, id: FileId, line: usize) -> Result<Range<usize>, Error> {
        let file = &self.0.files[id];
        let start =
            |line| file.line_starts().get(line).map_or(file.text.len(), |&at: &u32| at as usize);
        Ok(start(line)..start(line + 1))
    }
}
