//! What `vivace profile` shows: the totals, then tables by opcode, procedure and line.

use crate::table::{self, Align};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use vivace_frontend::source::{FileId, SourceMap};
use vivace_middle::profile::{Counts, Holder, Measurement};

const COLUMNS: [&str; 6] = ["instructions", "calls", "checks", "boxes", "allocations", "bytes"];

fn columns(counts: Counts) -> [u64; 6] {
    let Counts { instructions, calls, checks, boxes, allocations, bytes } = counts;
    [instructions, calls, checks, boxes, allocations, bytes]
}

/// Every list has the busiest first.
pub struct Summary<'a> {
    total: Counts,
    checks: Vec<(&'static str, u64)>,
    opcodes: Vec<(&'a str, u64)>,
    procedures: Vec<Row<'a>>,
    lines: Vec<Row<'a>>,
}

struct Row<'a> {
    /// A procedure's name, or a line's text.
    label: &'a str,
    /// A file and a line. The library and the top level have none.
    place: Option<(&'a str, u32)>,
    is_library: bool,
    counts: Counts,
}

impl<'a> Summary<'a> {
    pub fn new(measurement: &'a Measurement, sources: &'a SourceMap) -> Self {
        let opcodes = measurement.opcodes.iter().map(|(name, &times)| (name.as_str(), times));
        let checks = measurement.checks.iter().map(|(check, &times)| (check.name(), times));
        let mut summary = Self {
            total: measurement.total,
            checks: checks.collect(),
            opcodes: opcodes.collect(),
            procedures: procedures(measurement, sources),
            lines: lines(measurement, sources),
        };
        summary.checks.sort_by_key(|&(_, times)| Reverse(times));
        summary.opcodes.sort_by_key(|&(_, times)| Reverse(times));
        for rows in [&mut summary.procedures, &mut summary.lines] {
            rows.sort_by_key(|row| (Reverse(row.counts.instructions), row.place, row.label));
        }
        summary
    }

    /// Shows up to `limit` procedures and lines.
    pub fn text(&self, limit: usize) -> String {
        let named = |&(name, count): &(&str, u64)| vec![name.to_owned(), count.to_string()];
        let mut totals: Vec<_> =
            COLUMNS.into_iter().zip(columns(self.total)).map(|total| named(&total)).collect();
        let checks = self.checks.iter().map(|(name, times)| format!("{name} {times}"));
        totals[2].push(checks.collect::<Vec<_>>().join(", "));
        let opcodes =
            self.opcodes.iter().map(|opcode| [named(opcode), vec![self.share(opcode.1)]].concat());
        let header = table::row(["opcode", "instructions", "share"]);
        let opcodes: Vec<_> = std::iter::once(header).chain(opcodes).collect();
        [
            table::render(&totals, &[Align::Left, Align::Right]),
            table::render(&opcodes, &[Align::Left, Align::Right, Align::Right]),
            self.table("procedure", &self.procedures, limit, |row| match row.place {
                Some((file, line)) => format!("{}  {file}:{line}", row.label),
                None if row.is_library => format!("{}  (library)", row.label),
                None => row.label.to_owned(),
            }),
            self.table("line", &self.lines, limit, |row| {
                let (file, line) = row.place.expect("a line is a place");
                format!("{file}:{line}  {}", table::excerpt(row.label))
            }),
        ]
        .join("\n")
    }

    fn table(
        &self,
        title: &str,
        rows: &[Row],
        limit: usize,
        label: impl Fn(&Row) -> String,
    ) -> String {
        let header = ["share"].into_iter().chain(COLUMNS).chain([title]);
        let mut cells: Vec<Vec<String>> = vec![header.map(String::from).collect()];
        let mut add = |counts: Counts, label: String| {
            let numbers = columns(counts).map(|count| count.to_string());
            cells.push([&[self.share(counts.instructions)], &numbers[..], &[label]].concat());
        };
        let (shown, others) = rows.split_at(limit.min(rows.len()));
        shown.iter().for_each(|row| add(row.counts, label(row)));
        if !others.is_empty() {
            let mut sum = Counts::default();
            others.iter().for_each(|row| sum += row.counts);
            add(sum, format!("({} more)", others.len()));
        }
        table::render(&cells, &[Align::Right; 1 + COLUMNS.len()])
    }

    fn share(&self, instructions: u64) -> String {
        format!("{:.1}%", 100.0 * instructions as f64 / self.total.instructions.max(1) as f64)
    }

    pub fn json(&self) -> String {
        let with_counts = |mut object: Value, counts| {
            COLUMNS.into_iter().zip(columns(counts)).for_each(|(name, n)| object[name] = n.into());
            object
        };
        let rows = |rows: &[Row], label: &str| -> Vec<Value> {
            let object = |row: &Row| {
                let (file, line) = row.place.unzip();
                with_counts(json!({label: row.label, "file": file, "line": line}), row.counts)
            };
            rows.iter().map(object).collect()
        };
        let summary = json!({
            "version": 1,
            "total": with_counts(json!({}), self.total),
            "checks": Value::from_iter(self.checks.iter().copied()),
            "opcodes": Value::from_iter(self.opcodes.iter().copied()),
            "procedures": rows(&self.procedures, "name"),
            "lines": rows(&self.lines, "text"),
        });
        format!("{summary:#}\n")
    }
}

fn procedures<'a>(measurement: &'a Measurement, sources: &'a SourceMap) -> Vec<Row<'a>> {
    let row = |(holder, &counts): (&'a Holder, &Counts)| {
        let (label, place) = match holder {
            &Holder::User(id) => {
                let procedure = &sources.procedures[id];
                let file = sources.files[procedure.span.file].name.as_str();
                (procedure.name.as_str(), Some((file, sources.start(procedure.span).line)))
            }
            Holder::TopLevel => ("top-level", None),
            Holder::Library(name) => (&**name, None),
        };
        Row { label, place, is_library: matches!(holder, Holder::Library(_)), counts }
    };
    measurement.procedures.iter().map(row).collect()
}

fn lines<'a>(measurement: &Measurement, sources: &'a SourceMap) -> Vec<Row<'a>> {
    let mut lines = BTreeMap::<(FileId, u32), Counts>::new();
    for (&span, site) in &measurement.profile.sites {
        *lines.entry((span.file, sources.start(span).line)).or_default() += site.counts;
    }
    lines.retain(|_, counts| counts.instructions > 0);
    let row = |((file, line), counts): ((FileId, u32), Counts)| {
        let file = &sources.files[file];
        let rest = &file.text[file.line_starts()[line as usize - 1] as usize..];
        let label = rest.lines().next().unwrap_or_default().trim();
        Row { label, place: Some((&file.name, line)), is_library: false, counts }
    };
    lines.into_iter().map(row).collect()
}
