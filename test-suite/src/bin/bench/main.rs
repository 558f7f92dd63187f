//! Times a folder of Scheme programs under Vivace and under Chez Scheme.

mod build;
mod measure;
mod program;
mod report;

use anyhow::Result;
use clap::Parser;
use measure::Bench;
use program::Program;
use regex_lite::Regex;
use std::path::PathBuf;
use std::process::ExitCode;

/// Times a folder of Scheme programs beside Chez Scheme 10, and checks their output.
///
/// Each NAME.scm runs in FOLDER. NAME.input, if present, is its input, and starts with a repeat
/// count. NAME.out, if present, is its output; otherwise the output must be the same as Chez's.
#[derive(Parser)]
#[command(name = "scripts/bench")]
struct Options {
    /// The folder of programs
    folder: PathBuf,
    /// The programs to time [default: all]
    names: Vec<String>,
    /// Report the best of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The compiler to measure [default: the one built with this program]
    #[arg(long, value_name = "FILE")]
    compiler: Option<PathBuf>,
    /// Pass an option to `vivace build`
    #[arg(long = "flag", value_name = "OPTION", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Leave matching lines, such as timings, out of the comparison of outputs
    #[arg(long, value_name = "REGEX")]
    ignore_lines: Option<Regex>,
    /// Count any output that matches as a wrong result
    #[arg(long, value_name = "REGEX")]
    error_pattern: Option<Regex>,
    /// Do not check that doubling the repeat count takes longer
    #[arg(long)]
    skip_growth_check: bool,
    /// Measure processor time and not elapsed time, which is steadier on a busy machine
    #[arg(long)]
    cpu_time: bool,
    /// Give up on a build or a run after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u64,
    /// Print the table as Markdown
    #[arg(long)]
    markdown: bool,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let programs = Program::find(&options.folder, &options.names)?;
    let bench = Bench::new(&options)?;
    let mut report = report::Report::start(options.markdown);
    for program in &programs {
        report.add(&program.name, bench.compare(program));
    }
    Ok(report.finish())
}
