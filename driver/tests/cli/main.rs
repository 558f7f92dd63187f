//! Tests of the `vivace` command, run as a user would run it.

mod build;
mod messages;
mod project;
mod run;
mod samples;
mod targets;
