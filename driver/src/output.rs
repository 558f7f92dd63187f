//! Writes results so that a failed or interrupted build leaves the earlier file intact.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

pub const STANDARD_OUTPUT: &str = "-";

/// Permissions, before the umask.
#[derive(Clone, Copy)]
pub enum Mode {
    Data = 0o666,
    Executable = 0o777,
}

pub fn write(path: &Path, contents: &[u8], mode: Mode) -> Result<()> {
    if path == STANDARD_OUTPUT {
        return print(contents);
    }
    // A device such as /dev/null must be written to, not replaced.
    let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let result = if is_special { fs::write(path, contents) } else { replace(path, contents, mode) };
    result.with_context(|| format!("cannot write {}", path.display()))
}

pub fn print(contents: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(contents).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

fn replace(path: &Path, contents: &[u8], mode: Mode) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let create =
        |name: &Path| File::options().write(true).create_new(true).mode(mode as u32).open(name);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.as_file_mut().write_all(contents)?;
    Ok(file.into_temp_path().persist(path)?)
}
