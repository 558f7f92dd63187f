//! Tests of the `vivace` command, run as a user would run it.

mod build;
mod messages;
mod profile;
mod project;
mod queens;
mod run;
mod samples;
mod targets;
