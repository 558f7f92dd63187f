//! The system's C tools, which compile the runtime and link executables.

pub mod link;
pub mod runtime;

use anyhow::{Context, Result, ensure};
use std::process::Command;
use tempfile::TempDir;

const CLANG: &str = "clang-22";

/// For the runtime and for the user's C files. Fused multiply-add would change float results.
const C_FLAGS: [&str; 5] =
    ["-O2", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections", "-fno-pie"];

/// Runs a tool. What it prints is shown only if it fails.
fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| {
        format!("cannot run {tool} (on Debian: apt-get install {CLANG} libgmp-dev)")
    })?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{tool} said:\n{}", messages.trim_end());
    Ok(())
}

fn scratch_folder() -> Result<TempDir> {
    TempDir::with_prefix("vivace-").context("cannot create a temporary folder")
}
