//! Checks that generated programs print the same with and without optimization.
//!
//! `VIVACE_SEEDS=100..500` replaces the usual few seeds. The files of a seed that fails are kept.

use anyhow::{Context, Result, bail};
use libtest_mimic::{Arguments, Trial};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};
use vivace_test_suite::{compiler, first_difference, generator, process};

const USUAL_SEEDS: Range<u64> = 0..6;
const TIME_LIMIT: Duration = Duration::from_secs(120);

fn main() -> Result<ExitCode> {
    let trial = |seed| {
        Trial::test(format!("seed-{seed}"), move || {
            check_seed(seed).map_err(|error| format!("{error:#}").into())
        })
    };
    Ok(libtest_mimic::run(&Arguments::from_args(), seeds()?.map(trial).collect()).exit_code())
}

fn seeds() -> Result<Range<u64>> {
    let Ok(range) = env::var("VIVACE_SEEDS") else { return Ok(USUAL_SEEDS) };
    let parse = |(start, end): (&str, &str)| Some(start.parse().ok()?..end.parse().ok()?);
    range.split_once("..").and_then(parse).context("VIVACE_SEEDS must look like 100..500")
}

fn check_seed(seed: u64) -> Result<()> {
    let program = generator::generate(seed);
    let folder = tempfile::tempdir()?;
    let source = folder.path().join("program.scm");
    fs::write(&source, &program.source)?;
    fs::write(folder.path().join("stdin"), &program.stdin)?;
    compare_levels(&source, &program.stdin)
        .with_context(|| format!("see {}", folder.keep().display()))
}

fn compare_levels(source: &Path, stdin: &str) -> Result<()> {
    let output = |command: &mut Command| -> Result<String> {
        Ok(process::run(command, stdin, TIME_LIMIT)?.successful()?.stdout)
    };
    let expected = output(&mut build(source, "-O0")?).context("at -O0")?;
    let mut optimized = build(source, "-O2")?;
    let mut compare = |variables: &[(&str, &str)]| match first_difference(
        &expected,
        &output(optimized.envs(variables.iter().copied()))?,
    ) {
        Some(difference) => bail!("the output differs from that of -O0 at {difference}"),
        None => Ok(()),
    };
    compare(&[]).context("at -O2")?;
    compare(&[("VIVACE_GC_STRESS", "1")]).context("at -O2 under collector stress")
}

/// Returns a command that runs the executable.
fn build(source: &Path, level: &str) -> Result<Command> {
    let executable = source.with_file_name(format!("program{level}"));
    let mut command = Command::new(compiler()?);
    command.args(["build", "--verify", level, "-o"]).arg(&executable).arg(source);
    process::run(&mut command, "", TIME_LIMIT)?.successful().context("the build failed")?;
    Ok(Command::new(executable))
}
