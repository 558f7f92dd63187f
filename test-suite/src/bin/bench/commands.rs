//! Times the compiler's own commands on each program.

use crate::Options;
use crate::build::{self, TRIVIAL_SCHEME};
use crate::program::Program;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use vivace_test_suite::process;

const START_UP_RUNS: u32 = 20;

pub fn report(programs: &[Program], options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let timer = Timer { options, scratch: scratch.path(), compiler: build::vivace(options)? };
    // The cache is new, so that a first run is one. It gets the runtime beforehand.
    let trivial = scratch.path().join("trivial.scm");
    fs::write(&trivial, TRIVIAL_SCHEME)?;
    options.run(&mut timer.vivace("run", &trivial), "")?;

    println!(
        "| Program | Lines | `check` | `-O0` | `-O2` | `explain` | First `run` | Later `run` |"
    );
    println!("| --- |{}", " ---: |".repeat(7));
    for program in programs {
        let lines = fs::read_to_string(&program.source)?.lines().count();
        let cells = timer.all(&program.source)?.map(|seconds| format!("{seconds:.3} s"));
        println!("| {} | {lines} | {} |", program.name, cells.join(" | "));
    }
    Ok(())
}

struct Timer<'a> {
    options: &'a Options,
    scratch: &'a Path,
    compiler: PathBuf,
}

impl Timer<'_> {
    /// The figures for `run` are what it adds to the time of the executable.
    fn all(&self, source: &Path) -> Result<[f64; 6]> {
        let executable = self.scratch.join("program");
        let build =
            |level| self.best(self.vivace("build", source).args([level, "-o"]).arg(&executable));
        let check = self.best(&mut self.vivace("check", source))?;
        let (unoptimized, optimized) = (build("-O0")?, build("-O2")?);
        let explain = self.best(&mut self.vivace("explain", source))?;

        let alone = self.without_input(&mut Command::new(&executable), START_UP_RUNS)?;
        let first_run = self.without_input(&mut self.vivace("run", source), 1)?;
        let later_run = self.without_input(&mut self.vivace("run", source), START_UP_RUNS)?;
        Ok([check, unoptimized, optimized, explain, first_run - alone, later_run - alone])
    }

    fn vivace(&self, subcommand: &str, source: &Path) -> Command {
        let mut command = Command::new(&self.compiler);
        command.env("XDG_CACHE_HOME", self.scratch);
        command.arg(subcommand).args(&self.options.flags).arg(source);
        command
    }

    fn best(&self, command: &mut Command) -> Result<f64> {
        let mut runs = (0..self.options.runs).map(|_| self.options.run(command, ""));
        runs.try_fold(f64::MAX, |best, run| Ok(best.min(run?.seconds)))
    }

    /// Most programs then fail at once, which leaves less noise to subtract.
    fn without_input(&self, command: &mut Command, runs: u32) -> Result<f64> {
        let limit = Duration::from_secs(self.options.timeout);
        let mut runs = (0..runs).map(|_| process::run(command, "", limit));
        runs.try_fold(f64::MAX, |best, run| Ok(best.min(self.options.seconds(&run?))))
    }
}
