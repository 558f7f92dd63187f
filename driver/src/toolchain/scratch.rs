//! A temporary folder that is removed however the compiler ends.

use anyhow::{Context, Result};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub struct Scratch {
    folder: TempDir,
    /// Removes the folder if a signal kills us, since its input then ends. Unlike a handler, it
    /// leaves the treatment of signals as it was for the programs that `run` and `profile` start.
    sweeper: Child,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("vivace-").context("cannot create a temporary folder")?;
        let mut sweeper = Command::new("/bin/sh");
        sweeper.args(["-c", r#"read -r line; rm -rf -- "$0""#]).arg(folder.path());
        sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Ctrl-C goes to our whole process group.
        let sweeper = sweeper.process_group(0).spawn().context("cannot run /bin/sh")?;
        Ok(Self { folder, sweeper })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.sweeper.kill().and_then(|()| self.sweeper.wait()).ok();
    }
}
