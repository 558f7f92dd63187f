//! Remarks for people. One that has a story shows it on the source lines, with `ariadne`.

use super::setting;
use ariadne::{Color, Config, IndexType, Label, Report, ReportKind};
use indexmap::IndexSet;
use std::ops::Range;
use vivace_frontend::source::{SourceMap, Span};
use vivace_middle::explain::{Finding, SiteRemark};
use vivace_middle::remark;

/// The consequences of one cause that are shown with their source.
const SHOWN_SITES: usize = 3;
/// Those that are listed by their place after that.
const LISTED_SITES: usize = 6;

type Writer<'s> = dyn FnMut(Report<(String, Range<usize>)>) -> String + 's;

/// The result is coloured with ANSI escapes.
pub fn findings(findings: &[Finding], limit: usize, sources: &SourceMap) -> String {
    if findings.is_empty() {
        return "No missed optimization was found. `--kinds all` shows every remark.\n".into();
    }
    let mut write = writer(sources);
    let shown = findings.iter().take(limit).zip(1..);
    let story = |(finding, rank): (&Finding, usize)| {
        story(&format!("Finding {rank}"), &finding.remarks, sources, &mut write)
    };
    let mut text = shown.map(story).collect::<Vec<_>>().join("\n");
    if findings.len() > limit {
        let (more, all) = (findings.len() - limit, findings.len());
        text += &format!("\n{more} more, of less weight: `--limit {all}` shows all.\n");
    }
    text
}

pub fn remarks(remarks: &[&SiteRemark], sources: &SourceMap) -> String {
    let mut write = writer(sources);
    let render = |&placed: &&SiteRemark| {
        let (label, note) = (placed.remark.label.name(), &placed.remark.note);
        let outcome = placed.remark.outcome.name();
        if note.causes.is_empty() && note.help.is_none() {
            let count = placed.count.map(|count| format!(" (run {count}x)")).unwrap_or_default();
            format!(
                "{}: [{label}] {outcome}: {}{count}\n",
                sources.place(placed.span),
                note.message
            )
        } else {
            story(outcome, &[placed], sources, &mut write)
        }
    };
    remarks.iter().map(render).collect()
}

/// The first remark's causes, and then the sites of all. It is headed by the place to change.
fn story(title: &str, remarks: &[&SiteRemark], sources: &SourceMap, write: &mut Writer) -> String {
    let (first, note) = (remarks[0], &remarks[0].remark.note);
    let at = |span| first_line(span, sources);
    let mut marks = Vec::new();
    let is_path = note.causes.len() > 1 && first.remark.label != remark::Label::Ifnc1;
    for (cause, step) in note.causes.iter().zip(1..) {
        let number = if is_path { format!("{step}. ") } else { String::new() };
        marks.push((cause.span, format!("{number}{}", cause.message), Color::Yellow));
    }
    let effect = if note.causes.is_empty() { "here" } else { "the cost is paid here" };
    marks.push((first.span, effect.into(), Color::Red));
    for other in remarks.iter().take(SHOWN_SITES).skip(1) {
        let message = &other.remark.note.message;
        let text =
            if *message == note.message { "and here".into() } else { format!("also, {message}") };
        marks.push((other.span, text, Color::Red));
    }
    marks.sort_by_key(|&(span, ..)| span);
    let labels = marks.iter().map(|(span, message, color)| {
        let holds_another = marks.iter().any(|(other, ..)| other != span && span.contains(*other));
        let marked = if holds_another { opening(*span, sources) } else { *span };
        Label::new(at(marked)).with_message(message).with_color(*color)
    });
    let title = &format!("{title}, {}", setting(first));
    let is_culprit = |span| first.price.is_some_and(|price| price.culprit == span);
    let head = note.causes.first().map(|cause| cause.span).filter(|&span| is_culprit(span));
    let mut report =
        Report::build(ReportKind::Custom(title, Color::Cyan), at(head.unwrap_or(first.span)))
            .with_config(Config::default().with_index_type(IndexType::Byte))
            .with_code(first.remark.label.name())
            .with_message(&note.message)
            .with_labels(labels);
    if let Some(others) = remarks.get(SHOWN_SITES..).filter(|others| !others.is_empty()) {
        let listed = others.iter().take(LISTED_SITES).map(|it| sources.place(it.span));
        let more =
            (others.len() > LISTED_SITES).then(|| format!("{} more", others.len() - LISTED_SITES));
        report.add_note(format!("also at {}", listed.chain(more).collect::<Vec<_>>().join(", ")));
    }
    let shown = remarks.iter().take(SHOWN_SITES);
    let helps: IndexSet<_> = shown.filter_map(|it| it.remark.note.help.as_ref()).collect();
    helps.into_iter().for_each(|help| report.add_help(help));
    write(report.finish())
}

/// The parenthesis and the operator of a form.
fn opening(span: Span, sources: &SourceMap) -> Span {
    let length = sources.text(span).split(char::is_whitespace).next().map_or(0, str::len);
    Span { end: span.start + length as u32, ..span }
}

/// A form of many lines is marked by its first.
fn first_line(span: Span, sources: &SourceMap) -> (String, Range<usize>) {
    let length = sources.text(span).lines().next().map_or(0, str::len);
    (sources.files[span.file].name.clone(), span.start as usize..span.start as usize + length)
}

fn writer(sources: &SourceMap) -> Box<Writer<'_>> {
    let files = sources.user_files().map(|(_, file)| (file.name.clone(), file.text.as_str()));
    let mut cache = ariadne::sources(files);
    Box::new(move |report| {
        let mut text = Vec::new();
        report.write(&mut cache, &mut text).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&text).into_owned()
    })
}
