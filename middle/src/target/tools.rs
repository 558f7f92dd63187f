//! What it takes to link and run programs for a foreign target, and where Debian puts it.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Tools {
    /// Starts the names of its binutils, and names the folder of its C headers.
    pub prefix: &'static str,
    pub c_flags: &'static [&'static str],
    pub libc: Library,
    pub libgcc: Library,
    pub gmp: Gmp,
    pub emulator: &'static str,
    /// Where the emulator finds the dynamic loader and the shared libraries.
    pub emulator_root: &'static str,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Library {
    pub package: &'static str,
    pub folder: &'static str,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Gmp {
    /// Where there is none, `scripts/setup --cross` installs a build under `/usr/local`.
    pub package: Option<&'static str>,
    pub subfolder: &'static str,
}

impl Tools {
    pub fn linker(&self) -> String {
        format!("{}-ld.bfd", self.prefix)
    }

    /// Describes a run of `executable` under the emulator, where it is to see `name` as its own.
    pub fn emulate(&self, executable: &Path, name: &OsStr, sysroot: Option<&Path>) -> Command {
        let mut command = Command::new(self.emulator);
        command.arg("-L").arg(sysroot.unwrap_or(Path::new(self.emulator_root)));
        command.arg("-0").arg(name).arg(executable);
        command
    }
}

impl Gmp {
    /// The `include` or the `lib` folder.
    pub fn folder(&self, kind: &str) -> String {
        let root = if self.package.is_some() { "/usr" } else { "/usr/local" };
        format!("{root}/{kind}/{}", self.subfolder)
    }
}
