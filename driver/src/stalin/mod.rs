//! Stands in for the Stalin compiler. This is all that the Rust code knows of it: its flags become
//! those of `vivace build`, and its language is a set of standard libraries.

pub mod dialect;
pub mod flags;
