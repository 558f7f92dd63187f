//! The kinds of run-time check, and where each is dropped.

use crate::context::Context;
use crate::tree::is_marked;
use vivace_frontend::hir::{Expr, Operation, Primitive};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::{Origin, SourceMap};

bitflags::bitflags! {
    /// A program that would fail a check that was dropped may do anything.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Checks: u8 {
        /// An index or a count is within its range.
        const BOUNDS = 1 << 0;
        /// An operand, an operator or a declared value has the right type.
        const TYPES = 1 << 1;
        /// A sum, difference or product of fixnums in the user's code is a fixnum.
        const OVERFLOW = 1 << 2;
        /// The length of a new object is possible.
        const MEMORY = 1 << 3;
        /// A port is open, and a system call has succeeded.
        const IO = 1 << 4;
    }
}

impl Checks {
    /// What `(safety 0)` drops: the checks that no correct program fails.
    const OF_MISTAKES: Self = Self::BOUNDS.union(Self::TYPES).union(Self::MEMORY);

    /// The checks whose failure a procedure with this body exists to report.
    pub(crate) fn reported_by(body: &Expr) -> Self {
        let markers = [
            (Primitive::ReportsTypeError, Self::TYPES),
            (Primitive::ReportsRangeError, Self::BOUNDS),
            (Primitive::ReportsIoError, Self::IO),
        ];
        let is_present = |&(marker, _): &_| is_marked(body, Operation::Primitive(marker));
        markers.into_iter().filter(is_present).map(|(_, check)| check).collect()
    }

    /// What is dropped at `origin` in a program that drops these throughout.
    pub(crate) fn at(mut self, origin: Origin, sources: &SourceMap) -> Self {
        // The library builds bignums and fractions on arithmetic that overflows.
        if self.contains(Self::OVERFLOW) && sources.written_span(origin).is_none() {
            self -= Self::OVERFLOW;
        }
        if sources.policy(origin).allows(Switch::Verify) { self } else { self | Self::OF_MISTAKES }
    }
}

impl Context<'_> {
    /// Whether the code at `origin` assumes that a check of this kind passes.
    pub(crate) fn drops(&self, check: Checks, origin: Origin) -> bool {
        self.options.unchecked.at(origin, self.sources).intersects(check)
    }
}
