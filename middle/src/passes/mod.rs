//! Passes from MIR to MIR. `pipeline` gives their order.

pub mod clean;
pub mod continuations;
pub mod cse;
pub mod dissolve;
pub mod double_results;
pub mod escapes;
pub mod flatten;
pub mod heap_checks;
pub mod holders;
pub mod inline;
pub mod layout;
pub mod numeric_remarks;
pub mod pack;
pub mod parallel;
pub mod regions;
pub mod represent;
pub mod roots;
pub mod specialize;
pub mod speculate;
pub mod stack;
pub mod straighten;
pub mod switches;
pub mod tail_cons;
pub mod unpack;
pub mod unroll;
pub mod versioning;
