//! What the optimizer did to a function that its code no longer shows.

use std::ops::AddAssign;

/// A clone starts with its original's tally, and inlining adds the callee's to the host's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Instructions that gave way to an earlier one with the same result.
    pub common_subexpressions: u32,
    /// Loops that were merged into another.
    pub fused_loops: u32,
    /// Loops whose iterations can run on several threads.
    pub parallel_loops: u32,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.common_subexpressions += other.common_subexpressions;
        self.fused_loops += other.fused_loops;
        self.parallel_loops += other.parallel_loops;
    }
}
