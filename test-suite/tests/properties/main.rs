//! Holds what the compiler works out to what a running program does, on random cases.
//!
//! A property is a program that checks itself. Each runs on a 64-bit and on a 32-bit target.
//! `VIVACE_ROUNDS=50` checks fifty times as many cases.

mod folding;
mod readers;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};
use vivace_middle::Target;
use vivace_test_suite::{compiler, process};

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// The program prints each disagreement, and then how many cases it has checked.
struct Property {
    source: String,
    stdin: String,
    case_count: usize,
}

#[test]
fn folding_agrees_with_the_runtime() -> Result<()> {
    check_on_both_targets(folding::generate)
}

#[test]
fn the_two_readers_agree() -> Result<()> {
    check_on_both_targets(readers::generate)
}

fn check_on_both_targets(generate: fn(&mut Rng) -> Property) -> Result<()> {
    let rounds: u32 = env::var("VIVACE_ROUNDS").map_or(Ok(1), |count| count.parse())?;
    let mut random = Rng::with_seed(0);
    for _ in 0..rounds {
        for target in [Target::HOST, Target::find("x86").context("x86 is a target")?] {
            check(&generate(&mut random), target).with_context(|| format!("on {}", target.name))?;
        }
    }
    Ok(())
}

fn check(property: &Property, target: &Target) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (source, executable) = (folder.path().join("check.scm"), folder.path().join("check"));
    fs::write(&source, &property.source)?;
    fs::write(folder.path().join("stdin"), &property.stdin)?;
    let build_and_run = || {
        let mut build = Command::new(compiler()?);
        build.args(["build", "--target", target.name]).arg(&source);
        process::run(&mut build, "", TIME_LIMIT)?.successful().context("the build failed")?;
        let mut run = process::command_for(&executable, target);
        let output = process::run(&mut run, &property.stdin, TIME_LIMIT)?.successful()?.stdout;
        ensure!(output == format!("{} cases\n", property.case_count), "\n{output}");
        Ok(())
    };
    build_and_run().with_context(|| format!("see {}", folder.keep().display()))
}

/// One of the words in `choices`.
fn pick<'a>(random: &mut Rng, choices: &'a str) -> &'a str {
    let words: Vec<_> = choices.split_ascii_whitespace().collect();
    words[random.usize(..words.len())]
}
