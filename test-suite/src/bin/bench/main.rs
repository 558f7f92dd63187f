//! Times a folder of Scheme programs under Vivace, beside a peer.

mod build;
mod chart;
mod commands;
mod measure;
mod peer;
mod program;
mod report;
mod stalin;

use anyhow::{Result, ensure};
use clap::Parser;
use measure::Bench;
use peer::Peer;
use program::Program;
use regex_lite::Regex;
use std::path::PathBuf;
use std::process::ExitCode;

/// Times a folder of Scheme programs beside a peer, and checks their output.
///
/// Each NAME.scm runs in FOLDER. NAME.input, if present, is its input, and starts with a repeat
/// count. NAME.out, if present, is its output; otherwise the output must be the same as the peer's.
#[derive(Parser)]
#[command(name = "scripts/bench")]
struct Options {
    /// The folder of programs
    folder: PathBuf,
    /// The programs to time [default: all that the peer has]
    names: Vec<String>,
    /// What to time them beside
    #[arg(long, value_enum, default_value_t = Peer::Chez)]
    peer: Peer,
    /// Report the best of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The compiler to measure [default: the one built with this program]
    #[arg(long, value_name = "FILE")]
    compiler: Option<PathBuf>,
    /// Pass an option to `vivace build`
    #[arg(long = "flag", value_name = "OPTION", allow_hyphen_values = true)]
    flags: Vec<String>,
    /// Pass an option to the C compiler
    #[arg(long = "c-flag", value_name = "OPTION", allow_hyphen_values = true)]
    c_flags: Vec<String>,
    /// Leave matching lines, such as timings, out of the comparison of outputs
    #[arg(long, value_name = "REGEX")]
    ignore_lines: Option<Regex>,
    /// Count any output that matches as a wrong result
    #[arg(long, value_name = "REGEX")]
    error_pattern: Option<Regex>,
    /// Do not check that doubling the repeat count takes longer
    #[arg(long)]
    skip_growth_check: bool,
    /// Also time a tenth of the repeat count at ten times the size, the input's second number
    #[arg(long)]
    tenfold: bool,
    /// Time `vivace run`, once it has cached its build, and not the result of `vivace build`
    #[arg(long)]
    through_run: bool,
    /// Time the compiler's commands, from `check` to a cached `run`, and not the programs
    #[arg(long, conflicts_with_all = ["peer", "tenfold", "through_run", "chart"])]
    commands: bool,
    /// Measure processor time and not elapsed time, which is steadier on a busy machine
    #[arg(long)]
    cpu_time: bool,
    /// Give up on a build or a run after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u64,
    /// Print the table as Markdown
    #[arg(long)]
    markdown: bool,
    /// Also draw the ratios of run times, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

fn main() -> Result<ExitCode> {
    let mut options = Options::parse();
    if options.peer == Peer::Stalin {
        stalin::unpack(&mut options)?;
    }
    let mut programs = Program::find(&options.folder, &options.names, options.peer.extension())?;
    if options.names.is_empty() {
        programs.retain(|program| options.peer.source(program).is_file());
        ensure!(!programs.is_empty(), "no program in {} has such a twin", options.folder.display());
    }
    if options.commands {
        return commands::report(&programs, &options).map(|()| ExitCode::SUCCESS);
    }
    let bench = Bench::new(&options)?;
    let metrics = if options.tenfold { report::BY_SIZE } else { report::BY_RESOURCE };
    let mut report = report::Report::start(options.peer.title(), metrics, options.markdown);
    for program in &programs {
        report.add(&program.name, bench.compare(program));
    }
    if let Some(file) = &options.chart {
        chart::draw(file, options.peer.title(), report.run_ratios(), report::GREATEST_RATIO)?;
    }
    Ok(report.finish())
}
