//! The ways to run a generated program.

use crate::generator::Program;
use crate::{compiler, first_difference, process, repository};
use anyhow::{Context, Result, bail};
use regex_lite::{Captures, Regex};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fmt, fs};
use vivace_middle::Target;

const BUILD_LIMIT: Duration = Duration::from_secs(600);
const RUN_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, PartialEq)]
pub enum Way {
    Chez,
    /// The executable also runs under collector stress, and must print the same.
    Vivace {
        options: &'static [&'static str],
        target: &'static Target,
    },
}

impl Way {
    pub const UNOPTIMIZED: Self = Self::Vivace { options: &["-O0"], target: Target::HOST };

    pub fn optimized(target: &'static Target) -> Self {
        Self::Vivace { options: &["-O2"], target }
    }

    /// What the program prints, with one spelling for each float.
    pub fn output(&self, program: &Program) -> Result<String> {
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("program.scm");
        fs::write(&source, program.source())?;
        let output = match *self {
            Self::Chez => under_chez(&source, &program.stdin),
            Self::Vivace { options, target } => {
                under_vivace(&source, &program.stdin, options, target)
            }
        };
        Ok(respell_floats(&output?))
    }
}

fn under_chez(source: &Path, stdin: &str) -> Result<String> {
    static CHEZ: LazyLock<Result<String>> = LazyLock::new(|| {
        let installer = repository().join("scripts/peers/install-chez");
        stdout(&mut Command::new(installer), "", BUILD_LIMIT)
    });
    let Ok(chez) = &*CHEZ else { bail!("scripts/peers/install-chez failed") };
    let mut command = Command::new(chez.trim_end());
    command.current_dir(repository().join("scripts/peers"));
    stdout(command.args(["--script", "chez-reference.ss"]).arg(source), stdin, RUN_LIMIT)
}

fn under_vivace(source: &Path, stdin: &str, options: &[&str], target: &Target) -> Result<String> {
    let mut build = Command::new(compiler()?);
    build.args(["build", "--verify", "--target", target.name]).args(options).arg(source);
    // The caller has a build running on each core.
    stdout(build.env("RAYON_NUM_THREADS", "1"), "", BUILD_LIMIT).context("the build failed")?;

    let executable = source.with_extension("");
    let mut run = process::command_for(&executable, target);
    let output = stdout(&mut run, stdin, RUN_LIMIT)?;
    let stressed = stdout(run.env("VIVACE_GC_STRESS", "1"), stdin, RUN_LIMIT);
    match first_difference(&output, &stressed.context("under collector stress")?) {
        Some(difference) => bail!("collector stress changes the output at {difference}"),
        None => Ok(output),
    }
}

fn stdout(command: &mut Command, stdin: &str, limit: Duration) -> Result<String> {
    Ok(process::run(command, stdin, limit)?.successful()?.stdout)
}

/// R7RS leaves open where an exponent starts, and how it is written.
fn respell_floats(text: &str) -> String {
    static FLOAT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b\d+(\.\d+)?e[+-]?\d+|\b\d+\.\d+").expect("the pattern is valid")
    });
    let respell = |found: &Captures| {
        format!("{:?}", found[0].parse::<f64>().expect("the pattern matches only floats"))
    };
    FLOAT.replace_all(text, respell).into_owned()
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chez => write!(f, "under Chez"),
            Self::Vivace { options, target } => {
                write!(f, "with {} for {}", options.join(" "), target.name)
            }
        }
    }
}
