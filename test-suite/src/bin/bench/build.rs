//! Builds a program with each compiler.

use crate::Options;
use crate::measure::Run;
use crate::program::Program;
use anyhow::Result;
use regex_lite::Regex;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use vivace_test_suite::{compiler_built_alongside, repository};

/// What a build with Chez depends on, apart from the program.
const PEER_SCRIPTS: [&str; 3] = ["chez-build", "chez-build.ss", "chez-r7rs.ss"];

pub const TRIVIAL_SCHEME: &str = "(import (scheme base))\n(define nothing #f)\n";

pub struct Built {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub compile_seconds: f64,
    pub environment: &'static [(&'static str, &'static str)],
}

impl Built {
    pub fn by(command: &mut Command, executable: PathBuf, options: &Options) -> Result<Self> {
        let compile_seconds = options.run(command, "")?.seconds;
        Ok(Self { executable, arguments: Vec::new(), compile_seconds, environment: &[] })
    }

    pub fn run(&self, input: &str, options: &Options) -> Result<Run> {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).envs(self.environment.iter().copied());
        options.run(command.current_dir(&options.folder), input)
    }
}

pub fn vivace(options: &Options) -> Result<PathBuf> {
    Ok(match &options.compiler {
        Some(compiler) => compiler.clone(),
        None => compiler_built_alongside()?,
    })
}

pub fn with_vivace(source: &Path, executable: PathBuf, options: &Options) -> Result<Built> {
    let mut command = Command::new(vivace(options)?);
    command.arg("build").arg(source).args(&options.flags).arg("-o").arg(&executable);
    Built::by(&mut command, executable, options)
}

/// `vivace run` builds the first time, so a first run is made here and counts as the build.
pub fn through_run(program: &Program, options: &Options) -> Result<Built> {
    let mut arguments = vec![OsString::from("run")];
    arguments.extend(options.flags.iter().map(OsString::from));
    arguments.push(program.source.canonicalize()?.into());
    let executable = vivace(options)?.canonicalize()?;
    let mut built = Built { executable, arguments, compile_seconds: 0.0, environment: &[] };
    built.compile_seconds = built.run(&program.input, options)?.seconds;
    Ok(built)
}

/// Contraction is off, as it is in Scheme, so that both print the same digits.
pub fn with_clang(source: &Path, executable: PathBuf, options: &Options) -> Result<Built> {
    let mut command = Command::new("clang-22");
    command.args(["-O2", "-ffp-contract=off"]).arg(source).args(&options.c_flags);
    Built::by(command.args(["-lm", "-o"]).arg(&executable), executable, options)
}

pub fn with_sbcl(source: &Path, executable: PathBuf, options: &Options) -> Result<Built> {
    let mut command = Command::new("sbcl");
    command.arg("--script").arg(repository().join("scripts/peers/sbcl-build.lisp"));
    Built::by(command.arg(source).arg(&executable), executable, options)
}

/// Reuses an earlier build of the same text, along with the time that it took.
pub fn with_chez(source: &Path, options: &Options) -> Result<Built> {
    let peers = repository().join("scripts/peers");
    let mut key = blake3::Hasher::new();
    let text = fs::read_to_string(source)?;
    key.update(text.as_bytes()).update(&[u8::from(options.cpu_time)]);
    for include in Regex::new(r#"(?m)^\(include "(.*)"\)"#)?.captures_iter(&text) {
        key.update(&fs::read(source.with_file_name(&include[1]))?);
    }
    for script in PEER_SCRIPTS {
        key.update(&fs::read(peers.join(script))?);
    }
    let folder = repository().join("target/chez").join(&key.finalize().to_hex()[..32]);
    kept_in(&folder, options, |executable| {
        let mut command = Command::new(peers.join("chez-build"));
        command.arg(source).arg(executable);
        Ok(command)
    })
}

/// The build in `folder`. If there is none yet, `builder` gives the command that makes it.
pub fn kept_in(
    folder: &Path,
    options: &Options,
    builder: impl FnOnce(&Path) -> Result<Command>,
) -> Result<Built> {
    let (executable, record) = (folder.join("program"), folder.join("compile-seconds"));
    if !record.exists() {
        fs::create_dir_all(folder)?;
        let seconds = options.run(&mut builder(&executable)?, "")?.seconds;
        fs::write(&record, seconds.to_string())?;
    }
    let compile_seconds = fs::read_to_string(record)?.parse()?;
    Ok(Built { executable, arguments: Vec::new(), compile_seconds, environment: &[] })
}
