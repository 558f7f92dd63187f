//! `vivace run`: builds a program into the cache if it has changed, and becomes that program.

use crate::cache::Cache;
use crate::cache::programs::CachedProgram;
use crate::cli::{LinkOptions, Run, SideOutputs};
use crate::compilation::Request;
use crate::inputs::Inputs;
use crate::messages::Reporter;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use vivace_middle::Target;

/// Returns only on failure.
pub fn execute(run: &Run, reporter: Reporter) -> Result<()> {
    let (file, arguments) = run.command_line.split_first().expect("the file is required");
    let executable = find_or_build(Path::new(file), run, reporter)?;
    let error = command(&executable, file, run.source.target, &run.link).args(arguments).exec();
    Err(error).with_context(|| failure(&executable, run.source.target))
}

/// Describes a run, under the emulator if need be, in which the program sees `name` as its own.
pub fn command(executable: &Path, name: &OsStr, target: &Target, link: &LinkOptions) -> Command {
    if let Some(tools) = &target.tools {
        return tools.emulate(executable, name, link.sysroot.as_deref());
    }
    let mut command = Command::new(executable);
    command.arg0(name);
    command
}

/// What to say when [`command`] does not start.
pub fn failure(executable: &Path, target: &Target) -> String {
    match &target.tools {
        Some(tools) => format!("cannot run {} (install Debian's qemu-user)", tools.emulator),
        None => format!("cannot run {}", executable.display()),
    }
}

fn find_or_build(file: &Path, run: &Run, reporter: Reporter) -> Result<PathBuf> {
    let Run { source, code, link, messages, .. } = run;
    let cache = Cache::open()?;
    let program = CachedProgram::new(&cache, file, (source, code, link))?;
    let inputs = &Inputs::default();
    if let Some(executable) = program.find(inputs) {
        return Ok(executable);
    }
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    program.insert(inputs, &request.executable(&[], link, &SideOutputs::default())?)
}
