//! The middle end: from HIR, through flow analysis, to MIR that is ready for a code generator.
//!
//! `tree` rewrites the HIR, `flow` types it, `lower` turns it into `mir`, and `passes` optimize
//! that. Nothing here knows LLVM, reads a file or prints.

pub mod activity;
mod budget;
mod checks;
mod context;
pub mod explain;
mod flow;
pub mod inventory;
mod lower;
pub mod mir;
mod origins;
mod passes;
mod pipeline;
mod policy;
pub mod profile;
pub mod remark;
mod strategy;
mod target;
mod tree;

pub use checks::Checks;
pub use context::{Apart, Context, Level, Options};
pub use pipeline::{TypedProgram, analyze, optimize, optional_passes};
pub use strategy::Strategy;
pub use target::{LongDouble, TailCalls, Target, Tools};
