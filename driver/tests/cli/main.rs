//! Tests of the `vivace` command, run as a user would run it.

mod arrays;
mod build;
mod explain;
mod machine_code;
mod manual;
mod messages;
mod mistakes;
mod package;
mod print;
mod profile;
mod project;
mod queens;
mod remarks;
mod reports;
mod robustness;
mod run;
mod samples;
mod stalin;
mod targets;
