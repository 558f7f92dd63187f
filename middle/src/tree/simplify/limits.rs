//! The budgets of partial evaluation.

pub use crate::budget::*;

/// Rounds of simplification that tidy up after partial evaluation.
pub const ROUNDS_AFTER_UNFOLDING: usize = 2;
/// HIR nodes in a procedure that partial evaluation unfolds.
pub const UNFOLDED_PROCEDURE: usize = 2000;
/// HIR nodes that may be left of an unfolded call: for each element of a literal that it has read,
/// at most, and over the whole program.
pub const UNFOLDED_PER_READ: usize = 40;
pub const UNFOLDED_CALL: usize = 4000;
pub const UNFOLDED_IN_TOTAL: usize = 20_000;
/// HIR nodes visited: to unfold one call, all calls, and the calls that stay in the end.
pub const UNFOLDING_STEPS: usize = 60_000;
pub const UNFOLDING_STEPS_IN_TOTAL: usize = 1_000_000;
pub const WASTED_UNFOLDING_STEPS: usize = 200_000;
/// Unfoldings of a procedure that fail, beyond those that succeed, before it is left alone.
pub const FAILED_UNFOLDINGS: isize = 3;
/// Calls that are unfolded on trial within one another.
pub const NESTED_UNFOLDINGS: usize = 64;
/// Recursive calls in a row that are unfolded without reading a literal.
pub const IDLE_UNFOLDINGS: usize = 64;
/// Pairs of a literal that are counted to tell whether a recursion descends into it.
pub const WEIGHED_PAIRS: usize = 1000;
