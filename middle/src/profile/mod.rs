//! Exact counts of what a run executed, and what a later compilation learns from them.
//!
//! `counters` says where an instrumented program counts, and `measure` turns the final values into
//! a [`Measurement`]. Its [`Profile`] speaks only of places in the user's source, so it outlives
//! the MIR that it was taken from. A profile only ever chooses between translations that are
//! both right, so no profile, however wrong, can change a result.

mod counters;
mod measure;

pub use counters::{Counters, Point};
pub use measure::{Holder, Measurement};

use crate::budget;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;
use vivace_frontend::source::{FileId, Origin, SourceMap, Span};

#[derive(Default)]
pub struct Profile {
    /// In the whole run, the library's included.
    pub instructions: u64,
    /// The files that it knows. Code in one of them that has no site never ran.
    pub files: BTreeSet<FileId>,
    pub sites: BTreeMap<Span, Site>,
}

/// One expression of the user's, with all its copies and the library code inlined into it.
#[derive(Default)]
pub struct Site {
    pub counts: Counts,
    /// How often its most frequent operation ran.
    pub executions: u64,
    /// For a lambda expression: how often it was called as an unknown procedure.
    pub entries: u64,
    /// For each test, as MIR spells it, how often it held and how often it did not.
    pub branches: BTreeMap<String, [u64; 2]>,
}

/// Calls, checks, boxes and allocations are those of [`crate::mir::Cost`].
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub instructions: u64,
    pub calls: u64,
    pub checks: u64,
    pub boxes: u64,
    pub allocations: u64,
    /// Taken from the heap, by allocations and by boxes.
    pub bytes: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.calls += other.calls;
        self.checks += other.checks;
        self.boxes += other.boxes;
        self.allocations += other.allocations;
        self.bytes += other.bytes;
    }
}

impl Profile {
    /// How often the code at a span ran, unless the profile does not know its file.
    pub fn count(&self, span: Span) -> Option<u64> {
        let executions = self.sites.get(&span).map_or(0, |site| site.executions);
        self.files.contains(&span.file).then_some(executions)
    }

    pub(crate) fn site(&self, origin: Origin, sources: &SourceMap) -> Option<&Site> {
        self.sites.get(&sources.user_span(origin)?)
    }

    /// Whether the calls that were made at this place are a noticeable part of the run.
    pub(crate) fn has_hot_calls(&self, origin: Origin, sources: &SourceMap) -> bool {
        let least =
            budget::FEWEST_HOT_CALLS.max(self.instructions / budget::INSTRUCTIONS_PER_HOT_CALL);
        self.site(origin, sources).is_some_and(|site| site.counts.calls >= least)
    }

    /// Those of a call's possible callees that took a good share of it, the commonest first.
    ///
    /// A procedure does not know who called it, so it is credited only with the entries that the
    /// other calls of these procedures cannot account for.
    pub(crate) fn usual_callees<T>(
        &self,
        call: Origin,
        candidates: impl Iterator<Item = (T, Origin)>,
        sources: &SourceMap,
    ) -> Vec<T> {
        let entries = |lambda| self.site(lambda, sources).map_or(0, |site| site.entries);
        let mut callees: Vec<_> =
            candidates.map(|(callee, lambda)| (entries(lambda), callee)).collect();
        let calls = self.site(call, sources).map_or(0, |site| site.counts.calls);
        let all = callees.iter().map(|&(entries, _)| entries).fold(0, u64::saturating_add);
        let least =
            all.saturating_sub(calls).saturating_add(calls / budget::DISPATCHED_CALLEES as u64);
        callees.retain(|&(entries, _)| entries >= least);
        callees.sort_by_key(|&(entries, _)| Reverse(entries));
        callees.into_iter().take(budget::DISPATCHED_CALLEES).map(|(_, callee)| callee).collect()
    }
}
