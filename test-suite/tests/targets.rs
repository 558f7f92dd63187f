//! Runs random graphs of tail calls on every target, and the benchmarks on the foreign ones.
//!
//! All but a share are ignored; `--include-ignored` runs them too.

use anyhow::{Context, Result};
use libtest_mimic::Trial;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use vivace_middle::Target;
use vivace_test_suite::case::Case;
use vivace_test_suite::{compiler, is_in_share, programs_in, repository, run_trials, tail_calls};

const SEEDS: u64 = 4;

fn main() -> Result<ExitCode> {
    let mut trials = Vec::new();
    for target in Target::ALL {
        for seed in 0..SEEDS {
            for level in ["-O0", "-O2"] {
                let name = format!("tail-calls/{seed}:{level}:{}", target.name);
                let check = move || check_tail_calls(seed, level, target);
                trials.push(trial(name, check).with_ignored_flag(seed > 0));
            }
        }
    }
    for path in programs_in(&repository().join("test-suite/benchmarks"))? {
        let name = format!("benchmarks/{}", path.file_stem().unwrap_or_default().display());
        for target in Target::ALL.into_iter().filter(|&target| target != Target::HOST) {
            let path = path.clone();
            let trial =
                trial(format!("{name}:{}", target.name), move || check_benchmark(&path, target));
            trials.push(trial.with_ignored_flag(!is_in_share(&name, target)));
        }
    }
    Ok(run_trials(trials))
}

fn trial(name: String, check: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, move || check().map_err(|error| format!("{error:#}").into()))
}

fn check_tail_calls(seed: u64, level: &str, target: &Target) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("graph.scm");
    fs::write(&path, tail_calls::program(seed))?;
    let result = Case::load(&path, &compiler()?)?.check(level, target);
    result.with_context(|| format!("see {}", folder.keep().display()))
}

/// A benchmark's output does not depend on its repeat count, so once is enough.
fn check_benchmark(path: &Path, target: &Target) -> Result<()> {
    let input = fs::read_to_string(path.with_extension("input"))?;
    let (_count, sizes) = input.split_once(' ').context("the input has no repeat count")?;
    let mut case = Case::load(path, &compiler()?)?;
    case.expected.stdin = format!("1 {sizes}");
    case.expected.skips_stress = true;
    case.check("-O2", target)
}
