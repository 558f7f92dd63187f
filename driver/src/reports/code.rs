//! The reports on the final code: its functions, and what they allocate.

use super::Reports;
use crate::listing::Listing;
use crate::table::{self, Align, row};
use std::collections::BTreeSet;
use vivace_frontend::source::Procedure;
use vivace_middle::inventory::Storage;
use vivace_middle::mir::print::type_text;

impl Reports<'_> {
    pub(super) fn procedures(&self) -> String {
        let listing = Listing::new(self.program, self.sources);
        let mut rows = vec![row(["function", "place", "instructions", "signature"])];
        let mut compiled = BTreeSet::new();
        for id in listing.functions() {
            let function = &self.program.functions[id];
            let span = self.sources.user_span(function.origin);
            compiled.extend(span);
            let params = function.params().iter().map(|&param| function.values[param]);
            let params: Vec<_> = params.map(|it| type_text(it.kinds, it.rep)).collect();
            let result = type_text(function.result, function.result_rep);
            let mut signature = format!("({}) -> {result}", params.join(", "));
            let inlined = Vec::from_iter(listing.inlined_into(id));
            if !inlined.is_empty() {
                signature += &format!("; inlines {}", inlined.join(", "));
            }
            let place = span.map(|span| self.sources.place(span)).unwrap_or_default();
            rows.push(vec![listing.title(id), place, function.size().to_string(), signature]);
        }
        for (&span, procedure) in &self.written.procedures {
            if let Some(name) = procedure.name.as_ref().filter(|_| !compiled.contains(&span)) {
                let fate =
                    if procedure.is_loop { "a loop in its caller" } else { "no code of its own" };
                rows.push(row([name, &self.sources.place(span), "-", fate]));
            }
        }
        for Procedure { name, span } in self.procedures_that_never_run() {
            rows.push(row([name, &self.sources.place(*span), "-", "never runs"]));
        }
        table::render(&rows, &[Align::Left, Align::Left, Align::Right])
    }

    /// Leaves out those of a record type, which are seldom called even where they are used.
    pub(super) fn procedures_that_never_run(&self) -> impl Iterator<Item = &Procedure> {
        self.sources.procedures.values().filter(|procedure| {
            let written = self.written.procedures.get(&procedure.span);
            let is_generated = self.sources.text(procedure.span) == procedure.name;
            written.is_none() && !is_generated
        })
    }

    pub(super) fn allocation_sites(&self) -> String {
        let mut rows = vec![row(["place", "expression", "storage"])];
        for allocation in self.allocations {
            let storage = match allocation.storage {
                Storage::Heap => format!("heap: {}", allocation.description),
                Storage::Spared => allocation.description.clone(),
            };
            rows.push(vec![
                self.sources.place(allocation.span),
                self.excerpt(allocation.span),
                storage,
            ]);
        }
        table::render(&rows, &[Align::Left, Align::Left])
    }
}
