//! The limits that turn endless or exponential expansion into an error.

use crate::syntax::{Datum, Syntax};

/// Levels of expressions and macro uses inside one another.
pub const MAX_DEPTH: usize = 100_000;

/// Work is counted in pieces of syntax matched or built.
const BASE_WORK: usize = 6_000_000;
const WORK_PER_SOURCE_BYTE: usize = 200;
/// The work of expanding one form, besides that of its macro.
pub const WORK_PER_FORM: usize = 8;

/// Combinations of classes that the methods of one generic procedure may tell apart.
pub const MAX_DISPATCH_CASES: usize = 100_000;
/// Paths through a generic procedure's tests, for them to be written again at each call.
pub const INLINE_DISPATCH_PATHS: usize = 512;
/// Such paths at all the calls in a program.
pub const INLINE_DISPATCH_TOTAL: usize = 50_000;

pub struct Exhausted;

pub struct Budget {
    work_left: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work_left: BASE_WORK }
    }
}

impl Budget {
    /// A longer program may take longer.
    pub fn allow_for_source(&mut self, bytes: usize) {
        self.work_left += bytes * WORK_PER_SOURCE_BYTE;
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.work_left = self.work_left.saturating_sub(work);
        if self.work_left == 0 { Err(Exhausted) } else { Ok(()) }
    }

    /// Pays for visiting every part of `form`. Macros and datum labels share parts, so a form that
    /// cost little to make can be exponentially large as a tree.
    pub fn spend_on_walk(&mut self, form: &Syntax) -> Result<(), Exhausted> {
        let mut pending = vec![form];
        while let Some(part) = pending.pop() {
            self.spend(1)?;
            match part.datum() {
                Datum::Pair(pair) => pending.extend([&pair.cdr, &pair.car]),
                Datum::Vector(elements) => pending.push(elements),
                _ => {}
            }
        }
        Ok(())
    }
}
