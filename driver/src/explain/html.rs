//! One self-contained page: the findings, and the source with its types, heat and remarks.

use super::labels::Entry;
use super::{Explained, setting};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};
use std::collections::BTreeMap;
use vivace_frontend::source::{FileId, SourceMap, Span};
use vivace_middle::explain::{Finding, SiteRemark};
use vivace_middle::remark::{Kind, Outcome};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub fn render(explained: &Explained, remarks: &[&SiteRemark], findings: &[Finding]) -> String {
    let sources = &explained.sources;
    let files: Vec<_> = sources.user_files().collect();
    let title = text(files.first().map_or("", |(_, file)| &file.name));
    let kinds = Kind::ALL.map(|kind| filter(kind.name(), kind != Kind::Types)).concat();
    let outcomes = [Outcome::Missed, Outcome::Done, Outcome::Info];
    let outcomes = outcomes.map(|it| filter(it.name(), it == Outcome::Missed)).concat();
    let findings: String = findings.iter().map(|it| finding(it, sources)).collect();
    let listings: String = files.iter().map(|&(id, _)| listing(id, explained, remarks)).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}: remarks</title>\n<style>\n{STYLE}</style>\n\
         <header><h1>{title}</h1><fieldset><legend>Kind</legend>{kinds}</fieldset>\
         <fieldset><legend>Outcome</legend>{outcomes}</fieldset></header>\n\
         <main><h2>Findings</h2><ol class=\"findings\">{findings}</ol>\n{listings}</main>\n\
         <div id=\"type\" role=\"tooltip\" hidden></div>\n<script>\n{SCRIPT}</script>\n</html>\n"
    )
}

fn filter(name: &str, is_on: bool) -> String {
    let checked = if is_on { " checked" } else { "" };
    format!("<label><input type=\"checkbox\" value=\"{name}\"{checked}>{name}</label>")
}

fn finding(finding: &Finding, sources: &SourceMap) -> String {
    let first = finding.remarks[0];
    let links: Vec<_> = finding.remarks.iter().map(|it| link(it.span, sources)).collect();
    let sites = format!("<p>paid {}, at {}</p>", prose(&setting(first)), links.join(", "));
    format!("<li>{}{}{sites}</li>\n", heading(first), story(first, sources))
}

fn heading(SiteRemark { remark, count, .. }: &SiteRemark) -> String {
    let (label, meaning) = (remark.label.name(), Entry::of(remark.label).summary());
    let count = count.map(|count| format!(" <small>{count}×</small>")).unwrap_or_default();
    format!(
        "<abbr title=\"{}\">{label}</abbr> {}{count}",
        attribute(&meaning),
        prose(&remark.note.message)
    )
}

fn story(SiteRemark { remark, .. }: &SiteRemark, sources: &SourceMap) -> String {
    let causes = remark.note.causes.iter();
    let causes =
        causes.map(|it| format!("<p>{}: {}</p>", link(it.span, sources), prose(&it.message)));
    let help = remark.note.help.iter().map(|help| format!("<p class=\"help\">{}</p>", prose(help)));
    causes.chain(help).collect()
}

/// Sets what is between backticks as code.
fn prose(message: &str) -> String {
    let part = |(index, part)| match index % 2 {
        0 => text(part).into_owned(),
        _ => format!("<code>{}</code>", text(part)),
    };
    message.split('`').enumerate().map(part).collect()
}

fn link(span: Span, sources: &SourceMap) -> String {
    let place = sources.place(span);
    let short = text(place.rsplit('/').next().unwrap_or_default());
    format!("<a href=\"#{}-{}\">{short}</a>", span.file, sources.start(span).line)
}

fn listing(id: FileId, explained: &Explained, remarks: &[&SiteRemark]) -> String {
    let (sources, heat) = (&explained.sources, &explained.explanation.heat);
    let mut notes = BTreeMap::<u32, String>::new();
    for placed in remarks.iter().filter(|it| it.span.file == id) {
        let (kind, outcome) = (placed.remark.label.kind().name(), placed.remark.outcome.name());
        let column = sources.start(placed.span).column;
        let body = match (heading(placed), story(placed, sources)) {
            (heading, story) if story.is_empty() => heading,
            (heading, story) => format!("<details><summary>{heading}</summary>{story}</details>"),
        };
        *notes.entry(sources.start(placed.span).line).or_default() += &format!(
            "<div class=\"remark\" data-kind=\"{kind}\" data-outcome=\"{outcome}\" \
             style=\"--column:{column}\">{body}</div>"
        );
    }
    let hottest = heat.values().fold(1.0, |a: f64, &b| a.max(b));
    let mut shades = BTreeMap::<u32, f64>::new();
    for (&span, runs) in heat.iter().filter(|(span, _)| span.file == id) {
        let shade = shades.entry(sources.start(span).line).or_default();
        *shade = shade.max(runs.ln_1p() / (hottest + 1.0).ln_1p());
    }
    let rows = typed_lines(id, explained).into_iter().zip(1..).map(|(code, line)| {
        let shade = shades.get(&line).map_or(0.0, |shade| shade.powi(2));
        let notes = notes.get(&line).map_or("", String::as_str);
        format!(
            "<tr id=\"{id}-{line}\"><th style=\"--heat:{shade:.2}\">{line}</th>\
             <td><pre>{code}</pre>{notes}</td></tr>\n"
        )
    });
    format!(
        "<h2>{}</h2>\n<table>\n{}</table>\n",
        text(&sources.files[id].name),
        String::from_iter(rows)
    )
}

/// Each line, cut into runs that carry the type of the innermost expression around them.
fn typed_lines(id: FileId, explained: &Explained) -> Vec<String> {
    let source = &explained.sources.files[id].text;
    let mut typed: Vec<_> =
        explained.explanation.types.iter().filter(|(span, _)| span.file == id).collect();
    typed.sort_by_key(|(span, _)| span.start as i64 - span.end as i64);
    let mut types = vec![None; source.len()];
    for (index, (span, _)) in typed.iter().enumerate() {
        types[span.start as usize..span.end as usize].fill(Some(index));
    }
    let mut lines = Vec::new();
    let mut at = 0;
    for line in source.lines() {
        let mut html = String::new();
        for run in types[at..at + line.len()].chunk_by(|a, b| a == b) {
            let code = text(&source[at..at + run.len()]);
            html += &match run[0] {
                Some(it) => format!(
                    "<span data-form=\"{id}-{it}\" data-type=\"{}\">{code}</span>",
                    attribute(typed[it].1)
                ),
                None => code.into_owned(),
            };
            at += run.len();
        }
        at += 1;
        lines.push(html);
    }
    lines
}
