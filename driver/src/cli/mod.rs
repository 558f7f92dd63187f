//! The command line. The comments on its fields are the text of `--help`.

mod commands;
mod options;
mod outputs;

pub use commands::{Build, Check, Explain, Print, Profile, ProfileFormat, RemarkFormat, Run};
pub use options::{
    CodeOptions, Language, Level, LinkOptions, MessageFormat, MessageOptions, SourceOptions,
};
pub use outputs::{Emit, ReportKind, ReportRequest, SideOutputs};

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A whole-program optimizing compiler for R7RS Scheme
#[derive(Parser)]
#[command(name = "vivace", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program to an executable
    Build(Build),
    /// Compile a program, unless it is unchanged, and run it
    Run(Run),
    /// Report a program's errors and warnings without compiling it
    Check(Check),
    /// Say what costs time in a program and why, or show every decision of the optimizer
    Explain(Explain),
    /// List the final code of a program's procedures, with its types
    Print(Print),
    /// Run a program, and count exactly what it executes
    Profile(Profile),
    /// List the targets, and what each needs on this machine
    Targets,
    /// Compile a program with the flags and in the dialect of the Stalin compiler
    #[command(disable_help_flag = true)]
    Stalin {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

impl Cli {
    /// Invoked as `stalin`, the binary acts as `vivace stalin`.
    pub fn of_process() -> Self {
        let mut arguments: Vec<_> = std::env::args_os().collect();
        if arguments.first().is_some_and(|name| Path::new(name).ends_with("stalin")) {
            arguments.insert(1, "stalin".into());
        }
        Self::try_parse_from(arguments).unwrap_or_else(|error| suggest_command(error).exit())
    }
}

impl Command {
    pub fn message_format(&self) -> MessageFormat {
        match self {
            Self::Build(Build { messages, .. })
            | Self::Run(Run { messages, .. })
            | Self::Explain(Explain { messages, .. })
            | Self::Print(Print { messages, .. })
            | Self::Profile(Profile { messages, .. })
            | Self::Check(Check { messages, .. }) => messages.message_format,
            Self::Targets
            | Self::Stalin { .. }
            | Self::Completions { .. }
            | Self::ManPages { .. } => MessageFormat::Human,
        }
    }
}

/// Other compilers take a file with no command before it.
fn suggest_command(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && Path::new(word).is_file()
    {
        let tip = format!("`vivace run {word}` runs it, and `vivace build {word}` compiles it");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
