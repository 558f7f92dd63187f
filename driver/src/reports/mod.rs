//! The text of `build --report`: what the compiler knows of the program, and has made of it.

mod calls;
mod closures;
mod code;
mod database;
mod types;

use crate::cli::ReportKind;
use crate::table;
use std::collections::BTreeSet;
use vivace_frontend::source::{SourceMap, Span};
use vivace_middle::inventory::{Allocation, Inventory, Written};
use vivace_middle::mir::Program;

pub struct Reports<'a> {
    pub sources: &'a SourceMap,
    pub program: &'a Program,
    pub inventory: &'a Inventory,
    pub written: &'a Written,
    pub allocations: &'a BTreeSet<Allocation>,
}

impl Reports<'_> {
    /// Progress is reported as it is made, and has no text here.
    pub fn render(&self, kind: ReportKind) -> Option<String> {
        Some(match kind {
            ReportKind::Progress => return None,
            ReportKind::Types => self.decorated_source(types::Depth::Variables),
            ReportKind::AllTypes => self.decorated_source(types::Depth::Expressions),
            ReportKind::Calls => self.call_graph(),
            ReportKind::CallsDot => self.call_graph_for_graphviz(),
            ReportKind::Procedures => self.procedures(),
            ReportKind::Allocations => self.allocation_sites(),
            ReportKind::Closures => self.closures(),
            ReportKind::ClosureStatistics => self.closure_statistics(),
            ReportKind::Database => self.database(),
        })
    }

    fn excerpt(&self, span: Span) -> String {
        table::excerpt(self.sources.text(span))
    }

    fn procedure_name(&self, span: Span) -> &str {
        self.written.procedures.get(&span).and_then(|it| it.name.as_deref()).unwrap_or("lambda")
    }
}
