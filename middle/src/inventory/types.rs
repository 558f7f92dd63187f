//! The type of each place in the source.

use super::closures::conversions;
use super::{Inventory, Written};
use crate::budget;
use crate::context::Context;
use crate::flow::Types;
use crate::flow::spell::Speller;
use crate::flow::survey::Survey;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use vivace_frontend::hir::{Kinds, Program};
use vivace_frontend::source::Span;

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
        Self { types: typings, legend: speller.legend(), conversions }
    }

    /// Leaves a type for exactly those places that can run in the program as written.
    pub fn complete(&mut self, written: &Written) {
        let copied = copied_procedures(&self.types, written);
        // What is left of one copy says nothing of what was folded away in another.
        self.types.retain(|&span, _| !copied.cover(span));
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

/// The procedures that have several copies, or had before some were folded away. A use of a
/// procedure that has no type left has been inlined.
fn copied_procedures(types: &BTreeMap<Span, Typing>, written: &Written) -> Spans {
    let mut uses = FxHashMap::<Span, Vec<Span>>::default();
    written.references.iter().for_each(|(&at, &binding)| uses.entry(binding).or_default().push(at));
    let mut copied = Spans::default();
    for _ in 0..budget::INLINE_DEPTH {
        for (&span, procedure) in &written.procedures {
            let all =
                procedure.binding.and_then(|binding| uses.get(&binding)).into_iter().flatten();
            let outside: Vec<_> = all.filter(|&&at| !span.contains(at)).collect();
            let makes_copy =
                |at: &&Span| !types.contains_key(at) && (outside.len() > 1 || copied.cover(**at));
            if outside.iter().any(makes_copy) {
                copied.insert(span);
            }
        }
    }
    copied
}

/// None holds another.
#[derive(Default)]
struct Spans(BTreeSet<Span>);

impl Spans {
    fn cover(&self, span: Span) -> bool {
        let before = self.0.range(..=Span { end: u32::MAX, ..span }).next_back();
        before.is_some_and(|it| it.contains(span))
    }

    fn insert(&mut self, span: Span) {
        if !self.cover(span) {
            let inside = span..Span { start: span.end, end: 0, ..span };
            self.0.extract_if(inside, |_| true).for_each(drop);
            self.0.insert(span);
        }
    }
}
