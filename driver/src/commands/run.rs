//! `vivace run`: builds a program into the cache if it has changed, and becomes that program.

use crate::cache::Cache;
use crate::cache::programs::CachedProgram;
use crate::cli::Run;
use crate::compilation::Request;
use crate::inputs::Inputs;
use crate::report::Reporter;
use anyhow::{Context, Result};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Returns only on failure.
pub fn execute(run: &Run, reporter: Reporter) -> Result<()> {
    let (file, arguments) = run.command_line.split_first().expect("the file is required");
    let executable = find_or_build(Path::new(file), run, reporter)?;
    let Some(tools) = &run.source.target.tools else {
        let error = Command::new(&executable).arg0(file).args(arguments).exec();
        return Err(error).with_context(|| format!("cannot run {}", executable.display()));
    };
    let error =
        tools.emulate(&executable, file, run.link.sysroot.as_deref()).args(arguments).exec();
    Err(error)
        .with_context(|| format!("cannot run {} (install Debian's qemu-user)", tools.emulator))
}

fn find_or_build(file: &Path, run: &Run, reporter: Reporter) -> Result<PathBuf> {
    let Run { source, code, link, messages, .. } = run;
    let cache = Cache::open()?;
    let program = CachedProgram::new(&cache, file, (source, code, link))?;
    if let Some(executable) = program.find() {
        return Ok(executable);
    }
    let inputs = &Inputs::default();
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    program.insert(inputs, &request.executable(&[], link)?)
}
