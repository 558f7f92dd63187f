//! `vivace stalin`: builds a program as Stalin's flags ask.

use super::build;
use crate::cli::Build;
use crate::messages::Reporter;
use crate::output;
use crate::stalin::flags::{self, Request};
use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Args, FromArgMatches};
use std::backtrace::Backtrace;
use std::ffi::OsString;

/// The release whose command line this is, and then our own.
const VERSION: &str = concat!("0.11 (vivace ", env!("CARGO_PKG_VERSION"), ")\n");

const USAGE: &str = "\
Compile NAME.sc to NAME, with the flags of the Stalin compiler

Usage: stalin [FLAGS] NAME

  -I DIR                  Search DIR for included files
  -s, -x, -q, -t          Add the macros of Scheme->C, Xlib, QobiScheme, or Stalin's own source
  -Ob -Om -On -Or -Ot     Drop the checks of bounds, memory, overflow, files, or types
  -d1 ... -d7             Print a report
  -db                     Do not write NAME.db
  -k, -c                  Keep NAME.ll, or write only that
  -architecture NAME      Compile for another machine
  -cc COMPILER            Link with COMPILER
  -copt OPTION            Pass OPTION when linking
  -version                Print the version

Every other flag of Stalin 0.11 is accepted too. The page docs/stalin.md says what each does.
";

pub fn execute(arguments: &[OsString], reporter: Reporter) -> Result<()> {
    let refuse = |reason| clap::Error::raw(ErrorKind::InvalidValue, format!("{reason}\n")).exit();
    match flags::translate(arguments).unwrap_or_else(refuse) {
        Request::Version => output::print(VERSION.as_bytes()),
        Request::Usage => output::print(USAGE.as_bytes()),
        Request::Build { arguments, forces_backtrace } => {
            if forces_backtrace {
                reporter.report_panics(Backtrace::force_capture);
            }
            let command = Build::augment_args(clap::Command::new("stalin").no_binary_name(true));
            build::execute(
                &Build::from_arg_matches(&command.get_matches_from(arguments))?,
                reporter,
            )
        }
    }
}
