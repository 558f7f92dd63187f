//! From source text to HIR: the reader, the hygienic expander and the library system.

pub mod diagnostic;
pub mod hir;
pub mod source;
