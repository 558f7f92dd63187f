//! The type of each place in the source.

use super::closures::conversions;
use super::{Inventory, Written};
use crate::context::Context;
use crate::flow::Types;
use crate::flow::spell::Speller;
use crate::flow::survey::Survey;
use crate::tree::{for_each_in_statement, walk};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use vivace_frontend::hir::{Expr, Kinds, Program};
use vivace_frontend::source::{SourceMap, Span};

#[derive(Clone)]
pub struct Typing {
    /// In the syntax of declarations.
    pub brief: String,
    /// With containers by the place that makes them.
    pub exact: String,
    pub(super) kinds: Kinds,
}

impl Inventory {
    pub(crate) fn new(program: &mut Program, types: &Types, cx: &Context) -> Self {
        let (conversions, sources) = (conversions(program, types, cx), &*cx.sources);
        let mut speller = Speller::new(types, &program.tables, sources);
        let mut typings = BTreeMap::new();
        for (span, nodes) in Survey::new(program, types, sources).values {
            let (brief, exact) = (types.describe(&nodes, &program.tables), speller.spell(&nodes));
            typings.insert(span, Typing { brief, exact, kinds: types.joined_kinds(&nodes) });
        }
        let (legend, copied) = (speller.legend(), copied_procedures(program, sources));
        Self { types: typings, legend, copied, conversions }
    }

    /// Leaves a type for exactly those places that can run in the program as written.
    pub fn complete(&mut self, written: &Written) {
        let outermost = outermost(&self.copied);
        let is_copied = |span: Span| {
            let before = outermost.range(..=Span { end: u32::MAX, ..span }).next_back();
            before.is_some_and(|procedure| procedure.contains(span))
        };
        // What is left of one copy says nothing of what was folded away in another.
        self.types.retain(|&span, _| !is_copied(span));
        let best = |(&span, plain): (&Span, &Typing)| {
            let of_binding = written.references.get(&span).and_then(|binding| {
                let is_narrowed = written.types.get(binding)?.kinds != plain.kinds;
                self.types.get(binding).filter(|_| !is_narrowed)
            });
            let own = self.types.get(&span).filter(|it| !it.kinds.is_empty());
            (span, own.or(of_binding).unwrap_or(plain).clone())
        };
        self.types = written.types.iter().map(best).collect();
    }
}

fn outermost(spans: &BTreeSet<Span>) -> BTreeSet<Span> {
    let mut kept = BTreeSet::<Span>::new();
    for &span in spans {
        if kept.last().is_none_or(|last| !last.contains(span)) {
            kept.insert(span);
        }
    }
    kept
}

/// A copy is known by the calls outside the procedure that it was inlined at.
fn copied_procedures(program: &Program, sources: &SourceMap) -> BTreeSet<Span> {
    let (mut first_copies, mut copied) = (FxHashMap::default(), BTreeSet::new());
    let mut note = |expr: &Expr| {
        let Some(owner) = sources.origins[expr.origin].owner else { return };
        let procedure = sources.procedures[owner].span;
        let calls = sources.calls_around(expr.origin).filter_map(|it| sources.written_span(it));
        let copy: Vec<_> = calls.filter(|&call| !procedure.contains(call)).collect();
        if *first_copies.entry(owner).or_insert_with(|| copy.clone()) != copy {
            copied.insert(procedure);
        }
    };
    for statement in &program.statements {
        for_each_in_statement(statement, &mut |expr| walk(expr, &mut note));
    }
    copied
}
