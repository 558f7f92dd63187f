//! What the compiler knows of the user's program, as plain data for `--report`.
//!
//! Two analyses contribute. That of the real compilation has the best types, but inlining and
//! folding have dissolved many expressions before it runs. So the program is also analyzed as it
//! was written, which gives its procedures, its calls, and a type for whatever the first has lost.
//! Nothing here changes the program. Linear in the program, times the depth of inlining.

mod allocations;
mod closures;
mod types;
mod written;

pub use allocations::{Allocation, Storage, allocations};
pub use closures::{Conversion, Form};
pub use types::Typing;
pub use written::{Call, Parameter, Target, Written, WrittenClause, WrittenProcedure};

use std::collections::BTreeMap;
use vivace_frontend::source::Span;

pub struct Inventory {
    /// Of each expression that can run, and each variable at its binding.
    pub types: BTreeMap<Span, Typing>,
    /// What each name in an exact type stands for.
    pub legend: BTreeMap<String, String>,
    pub conversions: Vec<Conversion>,
}
