//! The two forms of a run's counts: the file that a later compilation reads, and the summary.

pub mod file;
pub mod summary;
