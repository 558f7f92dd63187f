//! Diagnostics for programs: one JSON object a line.

use serde_json::{Value, json};
use vivace_frontend::diagnostic::{Diagnostic, Severity};
use vivace_frontend::source::{SourceMap, Span};

pub fn render(diagnostic: &Diagnostic, sources: &SourceMap) -> String {
    let mut object = message_at(diagnostic.span, &diagnostic.message, sources);
    object["severity"] = match diagnostic.severity {
        Severity::Error => json!("error"),
        Severity::Warning => json!("warning"),
    };
    object["help"] = json!(diagnostic.help);
    object["related"] = diagnostic
        .related
        .iter()
        .map(|(span, message)| message_at(Some(*span), message, sources))
        .collect();
    format!("{object}\n")
}

pub fn message_at(span: Option<Span>, message: &str, sources: &SourceMap) -> Value {
    let mut object = place_of(span, sources);
    object["message"] = json!(message);
    object
}

pub fn place_of(span: Option<Span>, sources: &SourceMap) -> Value {
    let start = span.map(|span| sources.start(span));
    let end = span.map(|span| sources.end(span));
    json!({
        "file": span.map(|span| &sources.files[span.file].name),
        "line": start.map(|start| start.line),
        "column": start.map(|start| start.column),
        "end_line": end.map(|end| end.line),
        "end_column": end.map(|end| end.column),
    })
}
