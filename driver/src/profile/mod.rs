//! The two forms of a run's counts: the file that a later compilation reads, and the report.

pub mod file;
pub mod report;
