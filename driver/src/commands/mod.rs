//! One module for each command that needs more than a few lines.

mod build;
mod check;
mod explain;
mod man_pages;
mod print;
mod profile;
mod run;
mod stalin;
mod targets;

use crate::cli::{Cli, Command};
use crate::messages::Reporter;
use crate::output;
use anyhow::{Result, anyhow};
use clap::CommandFactory;
use std::path::Path;
use vivace_frontend::diagnostic::did_you_mean;
use vivace_frontend::source::SourceMap;

pub fn execute(command: &Command, reporter: Reporter) -> Result<()> {
    match command {
        Command::Build(arguments) => build::execute(arguments, reporter),
        Command::Run(arguments) => run::execute(arguments, reporter),
        Command::Check(arguments) => check::execute(arguments, reporter),
        Command::Explain(arguments) => explain::execute(arguments, reporter),
        Command::Print(arguments) => print::execute(arguments, reporter),
        Command::Profile(arguments) => profile::execute(arguments, reporter),
        Command::ManPages { folder } => man_pages::execute(folder),
        Command::Targets => targets::execute(),
        Command::Stalin { arguments } => stalin::execute(arguments, reporter),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "vivace", &mut script);
            output::print(&script)
        }
    }
}

/// The error for a `--function` that matches nothing.
fn no_such_procedure(name: &str, file: &Path, sources: &SourceMap) -> anyhow::Error {
    let names = sources.procedures.values().map(|procedure| procedure.name.as_str());
    let help = did_you_mean(name, names).map(|help| format!(": {help}")).unwrap_or_default();
    anyhow!("{} has no procedure named `{name}`{help}", file.display())
}
