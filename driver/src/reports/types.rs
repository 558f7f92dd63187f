//! The source, with a comment under each line for every type that starts on it.

use super::Reports;
use std::collections::BTreeMap;
use vivace_frontend::source::{FileId, Span};
use vivace_middle::inventory::{Parameter, WrittenClause};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Procedures and variables, in the syntax of declarations.
    Variables,
    /// Every expression but a constant too, with containers by the place that makes them.
    Expressions,
}

impl Reports<'_> {
    pub(super) fn decorated_source(&self, depth: Depth) -> String {
        let notes = self.notes(depth);
        let files = self.sources.user_files();
        let mut parts: Vec<_> = files.map(|(id, _)| self.decorated_file(id, &notes)).collect();
        let legend = &self.inventory.legend;
        if depth == Depth::Expressions && !legend.is_empty() {
            let lines = legend.iter().map(|(name, meaning)| format!(";; {name} = {meaning}\n"));
            parts.push(format!(";;; Where\n{}", lines.collect::<String>()));
        }
        parts.join("\n")
    }

    fn decorated_file(&self, id: FileId, notes: &BTreeMap<Span, String>) -> String {
        let file = &self.sources.files[id];
        let mut text = format!(";;; {}\n", file.name);
        let at = |offset| Span { file: id, start: offset, end: 0 };
        for (line, &start) in file.text.lines().zip(file.line_starts()) {
            text.extend([line, "\n"]);
            let mut here: Vec<_> = notes.range(at(start)..at(start + line.len() as u32)).collect();
            here.sort_by_key(|(span, _)| (span.start, u32::MAX - span.end));
            let indentation: String = line.chars().take_while(|it| it.is_whitespace()).collect();
            here.iter().for_each(|(_, note)| text.extend([&indentation, ";; ", note, "\n"]));
        }
        text
    }

    fn notes(&self, depth: Depth) -> BTreeMap<Span, String> {
        let written = self.written;
        let mut notes = BTreeMap::new();
        for &span in self.inventory.types.keys() {
            let subject = match written.bindings.get(&span) {
                Some(name) => name.clone(),
                None if depth == Depth::Variables || written.constants.contains(&span) => continue,
                None => self.excerpt(span),
            };
            notes.insert(span, format!("{subject} : {}", self.type_at(Some(span), depth)));
        }
        for (&span, procedure) in &written.procedures {
            let parameters =
                procedure.clauses.iter().flat_map(|it| it.required.iter().chain(&it.rest));
            let places = parameters.filter_map(|it| it.place).chain(procedure.binding);
            places.for_each(|span| _ = notes.remove(&span));
            let name = self.procedure_name(span);
            let clauses = procedure.clauses.iter().map(|clause| self.signature(clause, depth));
            notes.insert(span, format!("{name} : {}", clauses.collect::<Vec<_>>().join(" or ")));
        }
        for procedure in self.procedures_that_never_run() {
            notes.insert(procedure.span, format!("{} never runs", procedure.name));
        }
        notes
    }

    fn signature(&self, clause: &WrittenClause, depth: Depth) -> String {
        let typed = |Parameter { name, place, plain_type }: &Parameter| {
            format!("({name} {})", place.map_or(&**plain_type, |_| self.type_at(*place, depth)))
        };
        let rest = clause.rest.iter().map(|it| format!(". {}", typed(it)));
        let parameters: Vec<_> = clause.required.iter().map(typed).chain(rest).collect();
        format!("({}) -> {}", parameters.join(" "), self.type_at(clause.result, depth))
    }

    fn type_at(&self, span: Option<Span>, depth: Depth) -> &str {
        match (span.and_then(|span| self.inventory.types.get(&span)), depth) {
            (Some(typing), Depth::Variables) => &typing.brief,
            (Some(typing), Depth::Expressions) => &typing.exact,
            (None, _) => "nil",
        }
    }
}
