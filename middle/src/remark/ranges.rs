//! The ranges that specialization finds for fixnum operations, kept for remarks.

use rustc_hash::FxHashMap;
use vivace_frontend::hir::Primitive;
use vivace_frontend::source::{Origin, SourceMap, Span};

/// The least and the greatest value.
pub type Interval = (i64, i64);

/// For each operation, the intervals of its operands and then of its result, over all its versions.
pub struct Ranges<Place = Origin>(FxHashMap<(Place, Primitive), Vec<Interval>>);

impl<Place: Eq + std::hash::Hash> Ranges<Place> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn note(&mut self, place: Place, primitive: Primitive, intervals: Vec<Interval>) {
        let known = self.0.entry((place, primitive)).or_insert_with(|| intervals.clone());
        for (known, (low, high)) in known.iter_mut().zip(intervals) {
            *known = (known.0.min(low), known.1.max(high));
        }
    }

    pub fn get(&self, place: Place, primitive: Primitive) -> Option<&[Interval]> {
        self.0.get(&(place, primitive)).map(Vec::as_slice)
    }
}

impl Ranges {
    pub fn by_site(&self, sources: &SourceMap) -> Ranges<Span> {
        let mut joined = Ranges::new();
        for (&(origin, primitive), intervals) in &self.0 {
            if let Some(span) = sources.user_span(origin) {
                joined.note(span, primitive, intervals.clone());
            }
        }
        joined
    }
}
