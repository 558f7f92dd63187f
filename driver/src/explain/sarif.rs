//! Remarks as SARIF 2.1.0, for editors and code review tools. A label is a rule.

use super::labels::Entry;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vivace_frontend::source::{SourceMap, Span};
use vivace_middle::explain::SiteRemark;
use vivace_middle::remark::{Label, Outcome};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(remarks: &[&SiteRemark], sources: &SourceMap) -> String {
    let labels: BTreeSet<_> = remarks.iter().map(|it| it.remark.label).collect();
    let rules: Value = labels.into_iter().map(rule).collect();
    let results: Value = remarks.iter().map(|remark| result(remark, sources)).collect();
    let log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Vivace", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    format!("{log:#}\n")
}

fn rule(label: Label) -> Value {
    let entry = Entry::of(label);
    json!({
        "id": label.name(),
        "shortDescription": { "text": entry.summary() },
        "help": { "text": entry.text, "markdown": entry.text },
        "properties": { "tags": [label.kind().name()] },
    })
}

fn result(placed: &SiteRemark, sources: &SourceMap) -> Value {
    let (remark, note) = (&placed.remark, &placed.remark.note);
    let (kind, level) = match remark.outcome {
        Outcome::Missed => ("fail", "note"),
        Outcome::Done => ("pass", "none"),
        Outcome::Info => ("informational", "none"),
    };
    let help = note.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    let mut site = location(placed.span, &note.message, sources);
    if let Some(function) = &placed.function {
        site["logicalLocations"] = json!([{ "name": function, "kind": "function" }]);
    }
    let mut result = json!({
        "ruleId": remark.label.name(),
        "kind": kind,
        "level": level,
        "message": message(&format!("{}{help}", note.message)),
        "locations": [site],
        "properties": { "pass": remark.pass, "count": placed.count },
    });
    if !note.causes.is_empty() {
        let causes = note.causes.iter().map(|it| location(it.span, &it.message, sources));
        let steps: Value = causes.chain([site]).map(|it| json!({ "location": it })).collect();
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps }] }]);
    }
    result
}

/// Brackets would start a link, and braces a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    json!({ "text": text })
}

fn location(span: Span, text: &str, sources: &SourceMap) -> Value {
    let file = &sources.files[span.file];
    let (start, end) = (sources.start(span), sources.end(span));
    let scheme = if file.name.starts_with('/') { "file://" } else { "" };
    json!({
        "message": message(text),
        "physicalLocation": {
            "artifactLocation": { "uri": format!("{scheme}{}", utf8_percent_encode(&file.name, ESCAPED)) },
            "region": {
                "startLine": start.line,
                "startColumn": start.column,
                "endLine": end.line,
                "endColumn": end.column,
            },
        },
    })
}
