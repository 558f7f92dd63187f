//! Runs both builds of a program in turn, checks what they print, and keeps their best figures.

use crate::Options;
use crate::build::{self, Built};
use crate::peer::Peer;
use crate::program::Program;
use crate::stalin;
use anyhow::{Context, Result, bail};
use std::process::Command;
use std::time::Duration;
use std::{fs, iter};
use tempfile::TempDir;
use vivace_test_suite::{first_difference, process};

/// Twice the work must take at least this much longer, or the work may have been optimized away.
const LEAST_GROWTH: f64 = 1.25;
const START_UP_RUNS: usize = 10;

#[derive(Clone, Copy)]
pub struct Figures {
    pub run_seconds: f64,
    pub tenfold_seconds: f64,
    pub peak_bytes: f64,
    pub compile_seconds: f64,
}

pub struct Comparison {
    pub vivace: Figures,
    /// An error when the peer cannot build the program, or run it correctly.
    pub peer: Result<Figures>,
    pub ignores_repeat_count: bool,
}

pub struct Run {
    pub seconds: f64,
    peak_bytes: f64,
    output: String,
}

impl Options {
    /// Runs a command that must succeed, timed by the chosen clock.
    pub fn run(&self, command: &mut Command, input: &str) -> Result<Run> {
        let run = process::run(command, input, Duration::from_secs(self.timeout))?.successful()?;
        let peak_bytes = run.peak_bytes as f64;
        Ok(Run { seconds: self.seconds(&run), peak_bytes, output: run.stdout })
    }

    pub fn seconds(&self, run: &process::Finished) -> f64 {
        if self.cpu_time { run.cpu_time } else { run.wall_time }.as_secs_f64()
    }
}

/// One build of a program, and its runs so far.
struct Contender {
    built: Built,
    /// At the usual size, and at ten times that.
    runs: [Vec<Run>; 2],
}

impl Contender {
    fn new(built: Built) -> Self {
        Self { built, runs: Default::default() }
    }

    fn best(&self, start_up_seconds: f64) -> Figures {
        let least = |runs: &[Run], figure: fn(&Run) -> f64| {
            runs.iter().map(figure).fold(f64::MAX, f64::min)
        };
        let seconds = |runs| (least(runs, |run| run.seconds) - start_up_seconds).max(0.0);
        let [usual, tenfold] = &self.runs;
        Figures {
            run_seconds: seconds(usual),
            tenfold_seconds: seconds(tenfold),
            peak_bytes: least(usual, |run| run.peak_bytes),
            compile_seconds: self.built.compile_seconds,
        }
    }
}

pub struct Bench<'a> {
    options: &'a Options,
    scratch: TempDir,
    peer_start_up_seconds: f64,
}

impl<'a> Bench<'a> {
    /// Builds a trivial program with both compilers, so that their one-time set-up is never timed.
    pub fn new(options: &'a Options) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let source = scratch.path().join("trivial.scm");
        fs::write(&source, build::TRIVIAL_SCHEME)?;
        build::with_vivace(&source, source.with_extension(""), options)
            .context("Vivace cannot build a trivial program")?;
        let trivial = options.peer.build_trivial(scratch.path(), options);
        let mut peer_start_up_seconds = 0.0;
        if let Some(trivial) = trivial.context("cannot set up the peer")? {
            peer_start_up_seconds = f64::MAX;
            for _ in 0..START_UP_RUNS {
                let run = options.run(&mut Command::new(&trivial.executable), "")?;
                peer_start_up_seconds = peer_start_up_seconds.min(run.seconds);
            }
        }
        Ok(Self { options, scratch, peer_start_up_seconds })
    }

    /// Fails when Vivace cannot build the program, or run it correctly.
    pub fn compare(&self, program: &Program) -> Result<Comparison> {
        let executable = self.scratch.path().join(&program.name);
        let built = match self.options.peer {
            Peer::Stalin => stalin::with_vivace(&program.source, self.options),
            _ if self.options.through_run => build::through_run(program, self.options),
            _ => build::with_vivace(&program.source, executable, self.options),
        };
        let mut vivace = Contender::new(built.context("the build failed")?);
        let twin = self.options.peer.source(program);
        let twin_executable = self.scratch.path().join(format!("{}.peer", program.name));
        let mut peer = self
            .options
            .peer
            .build(&twin, twin_executable, self.options)
            .context("the build failed")
            .map(Contender::new);

        let tenfold = self.options.tenfold.then(|| program.tenfold()).transpose()?;
        for _ in 0..self.options.runs {
            for (size, program) in iter::once(program).chain(&tenfold).enumerate() {
                let output = program.output.as_deref();
                peer = peer.and_then(|mut peer| {
                    peer.runs[size].push(self.checked_run(&peer.built, program, output)?);
                    Ok(peer)
                });
                let peer_output = peer.as_ref().ok().map(|peer| peer.runs[size][0].output.as_str());
                let run = self.checked_run(&vivace.built, program, output.or(peer_output))?;
                vivace.runs[size].push(run);
            }
        }

        Ok(Comparison {
            ignores_repeat_count: self.ignores_repeat_count(&vivace, program)?,
            vivace: vivace.best(0.0),
            peer: peer.map(|peer| peer.best(self.peer_start_up_seconds)),
        })
    }

    fn checked_run(&self, built: &Built, program: &Program, output: Option<&str>) -> Result<Run> {
        let run = built.run(&program.input, self.options)?;
        self.check_output(&run.output, output)?;
        Ok(run)
    }

    fn check_output(&self, actual: &str, expected: Option<&str>) -> Result<()> {
        if let Some(pattern) = &self.options.error_pattern
            && let Some(line) = actual.lines().find(|line| pattern.is_match(line))
        {
            bail!("wrong result: {line}");
        }
        if let Some(expected) = expected
            && let Some(difference) = first_difference(&self.kept(expected), &self.kept(actual))
        {
            bail!("wrong output at {difference}");
        }
        Ok(())
    }

    fn kept(&self, output: &str) -> String {
        let ignored = self.options.ignore_lines.as_ref();
        let is_kept = |line: &&str| !ignored.is_some_and(|it| it.is_match(line.trim_end()));
        let kept: String = output.split_inclusive('\n').filter(is_kept).collect();
        if self.options.peer == Peer::Stalin { stalin::normalized(&kept) } else { kept }
    }

    fn ignores_repeat_count(&self, vivace: &Contender, program: &Program) -> Result<bool> {
        match program.doubled_input() {
            Some(input) if !self.options.skip_growth_check => {
                let run = vivace.built.run(&input, self.options).context("with twice the count")?;
                Ok(run.seconds < LEAST_GROWTH * vivace.best(0.0).run_seconds)
            }
            _ => Ok(false),
        }
    }
}
